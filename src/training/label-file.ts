import { readFile } from "node:fs/promises";
import { BaitmeterError, messageOf } from "../error.ts";
import { dataStartOf, decodeHeader, decodeTensors, encodeSafetensors, vector } from "../learn/safetensors.ts";
import { LEVELS } from "../models/encoder/levels.ts";
import { writeWhole } from "../system/write-whole.ts";
import { fingerprint } from "../text/hash.ts";

const FORMAT = "baitmeter-labels";

/** A share is kept as a whole number of these parts. */
const PARTS = 255;

/** A teacher's labels, each kept in twelve bytes under the fingerprint of its normalised text. It holds no text. */
export class LabelFile {
  private readonly packed = new Map<number, number>();
  readonly teacher: string;

  /** `teacher` is the id of the model that made the labels. */
  constructor(teacher: string) {
    this.teacher = teacher;
  }

  /** The labels in a file, or undefined if there is no such file or it holds something else, such as a model. */
  static async read(path: string): Promise<LabelFile | undefined> {
    const bytes = await readFile(path).catch(() => undefined);
    if (!bytes || dataStartOf(bytes) === undefined) return undefined;
    try {
      const header = decodeHeader(bytes);
      if (header.metadata.format !== FORMAT) return undefined;
      const { keys, shares } = decodeTensors(bytes, header);
      const labels = new LabelFile(header.metadata.teacher);
      for (let at = 0; at < keys.data.length; at++) labels.packed.set(Number(keys.data[at]), Number(shares.data[at]));
      return labels;
    } catch (error) {
      throw new BaitmeterError(`${path} ${messageOf(error)}: replace it with a whole copy.`);
    }
  }

  get size(): number {
    return this.packed.size;
  }

  /** The share of judges at each level. */
  get(text: string): number[] | undefined {
    const packed = this.packed.get(fingerprint(text));
    return packed === undefined ? undefined : LEVELS.map((_, level) => ((packed >>> (8 * level)) & 0xff) / PARTS);
  }

  set(text: string, shares: readonly number[]): void {
    // Rounding the running total keeps the shares' sum at exactly one.
    let [total, given, packed] = [0, 0, 0];
    for (const [level, share] of shares.entries()) {
      total += share;
      const parts = Math.round(total * PARTS) - given;
      given += parts;
      packed |= parts << (8 * level);
    }
    this.packed.set(fingerprint(text), packed >>> 0);
  }

  write(path: string): Promise<void> {
    const keys = Float64Array.from(this.packed.keys()).sort();
    const shares = Uint32Array.from(keys, (key) => this.packed.get(key) as number);
    const metadata = { format: FORMAT, teacher: this.teacher };
    return writeWhole(path, encodeSafetensors({ keys: vector(keys), shares: vector(shares) }, metadata));
  }
}
