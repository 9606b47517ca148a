import { rowsOf } from "../../src/formats/chunk.ts";
import { readSource } from "../../src/formats/read-source.ts";
import { streamSource } from "../../src/formats/source.ts";
import { headlineOf } from "../../src/formats/writers/writer.ts";

/** The rows of some text or bytes that arrive `block` bytes at a time. Each chunk is cloned, as for a worker. */
export async function readRows(name, content, { block = 1 << 17, url, contentType, ...options } = {}) {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  function* blocks() {
    for (let at = 0; at < bytes.length; at += block) yield bytes.subarray(at, at + block);
  }
  const rows = [];
  for await (const chunk of readSource({ ...streamSource(name, blocks), url, contentType }, options)) {
    for (const row of rowsOf(structuredClone(chunk))) rows.push(row);
  }
  return rows;
}

/** Each row as "id: headline", or "id! problem". */
export async function readBrief(name, content, options) {
  const rows = await readRows(name, content, options);
  return rows.map((row) => (row.problem ? `${row.id}! ${row.problem}` : `${row.id}: ${headlineOf(row)}`));
}
