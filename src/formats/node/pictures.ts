import { messageOf } from "../../error.ts";
import type { Post } from "../../post.ts";
import { readAll } from "../bytes.ts";
import { LIMITS } from "../limits.ts";
import type { Row } from "../row.ts";
import type { Store } from "./store.ts";

/** A data address, or bare base64 that starts as JPEG, PNG, WebP or GIF does. */
const INLINE = /^data:[^,]{0,100};base64,|^(?=\/9j\/|iVBORw0K|UklGR|R0lGOD)/;

async function pictureAt(path: string, store: Store): Promise<Uint8Array> {
  const inline = INLINE.exec(path);
  if (inline) return new Uint8Array(Buffer.from(path.slice(inline[0].length), "base64"));
  const source = await store(path);
  if (!source) throw new Error(`${path} was not found.`);
  // A copy, because a view of Node's pooled memory would take the whole pool to a worker.
  return new Uint8Array(await readAll(source.blocks, LIMITS.recordBytes, path));
}

/** Puts up to `limit` of a row's pictures in its post as bytes, and the cause for each that cannot be had in the row. */
export async function loadPictures(row: Row, store: Store, limit: number): Promise<void> {
  if (!row.pictures?.length || row.problem) return;
  const pictures: Uint8Array[] = [];
  const missing: string[] = [];
  for (const path of row.pictures.slice(0, limit)) {
    await pictureAt(path, store).then(
      (bytes) => pictures.push(bytes),
      (error) => missing.push(messageOf(error)),
    );
  }
  if (pictures.length > 0) row.post = { ...(row.post as Post), pictures };
  if (missing.length > 0) row.missingPictures = missing;
}
