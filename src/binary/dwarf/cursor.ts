/** Reads DWARF's encodings one after another. Reading past the end throws a RangeError. */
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

  /** A number of 1 to 4 bytes, or of 8. Eight bytes are read as signed, so that all ones is -1 and not rounded. */
  fixed(length: number): number {
    const at = this.offset;
    this.offset += length;
    return length === 8 ? Number(this.source.readBigInt64LE(at)) : this.source.readUIntLE(at, length);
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
    const end = this.source.indexOf(0, this.offset);
    if (end < 0) throw new RangeError("A string has no end.");
    return this.bytes(end + 1 - this.offset)
      .toString("utf8")
      .slice(0, -1);
  }

  /** The length that opens a unit or a line table. It also tells whether offsets take 4 bytes there, or 8. */
  extent(): { end: number; offsetSize: number } {
    const short = this.fixed(4);
    const [length, offsetSize] = short === 0xffffffff ? [this.fixed(8), 8] : [short, 4];
    if (length < 0) throw new RangeError("A length is negative.");
    return { end: this.offset + length, offsetSize };
  }
}
