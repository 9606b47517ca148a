const encoder = new TextEncoder();

export const utf8 = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text);

/** Marks the characters below 128 that a format cannot take as they are. */
export function specialCharacters(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const NONE = new Uint8Array(128);

/** Collects UTF-8. Writing rows here takes a third of the time of joining strings and encoding those. */
export class ByteSink {
  private buffer: Uint8Array<ArrayBuffer>;
  private length = 0;

  constructor(capacity: number) {
    this.buffer = new Uint8Array(capacity);
  }

  private roomFor(more: number): Uint8Array {
    if (this.length + more > this.buffer.length) {
      const larger = new Uint8Array(2 * this.length + more);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    return this.buffer;
  }

  byte(byte: number): void {
    this.roomFor(1)[this.length++] = byte;
  }

  bytes(bytes: Uint8Array): void {
    const buffer = this.roomFor(bytes.length);
    const start = this.length;
    if (bytes.length > 16) buffer.set(bytes, start);
    else for (let at = 0; at < bytes.length; at++) buffer[start + at] = bytes[at];
    this.length += bytes.length;
  }

  /** Writes a text if it is ASCII with no special character; otherwise writes nothing and gives false. */
  plain(text: string, special: Uint8Array): boolean {
    const buffer = this.roomFor(text.length);
    const start = this.length;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127 || special[code]) return false;
      buffer[start + at] = code;
    }
    this.length += text.length;
    return true;
  }

  text(text: string): void {
    if (this.plain(text, NONE)) return;
    const room = this.roomFor(3 * text.length).subarray(this.length);
    this.length += encoder.encodeInto(text, room).written;
  }

  /** A number from 0 to 1 that has four decimals, as `String` would give it. */
  score(score: number): void {
    let steps = Math.round(score * 1e4) | 0;
    this.byte(steps === 10_000 ? 0x31 : 0x30);
    steps %= 10_000;
    if (steps > 0) this.byte(0x2e);
    for (; steps > 0; steps = (steps % 1000) * 10) this.byte(0x30 + ((steps / 1000) | 0));
  }

  result(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }
}
