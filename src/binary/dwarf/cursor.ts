import { stringAt } from "../elf-file.js";

/** Reads DWARF's encodings one after another. */
export class Cursor {
  constructor(
    private readonly source: Buffer,
    public offset = 0,
  ) {}

  get done(): boolean {
    return this.offset >= this.source.length;
  }

  bytes(length: number): Buffer {
    this.offset += length;
    return this.source.subarray(this.offset - length, this.offset);
  }

  /** Eight bytes are read as signed, so that all ones is -1 and not a rounded number. */
  fixed(length: 1 | 2 | 4 | 8): number {
    const bytes = this.bytes(length);
    return length === 8 ? Number(bytes.readBigInt64LE()) : bytes.readUIntLE(0, length);
  }

  leb(signed = false): number {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.fixed(1);
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return signed && byte & 0x40 ? value - weight * 128 : value;
    }
  }

  string(): string {
    const text = stringAt(this.source, this.offset);
    this.offset += Buffer.byteLength(text) + 1;
    return text;
  }
}
