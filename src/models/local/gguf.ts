/** The kinds of metadata value that a Llama model needs. */
export type GgufValue =
  | { uint32: number }
  | { float32: number }
  | { bool: boolean }
  | { string: string }
  | { strings: readonly string[] }
  | { int32s: readonly number[] };

export type GgufMetadata = Record<string, GgufValue>;

/** ggml's number for each element type, and its width in bytes. */
export const ELEMENTS = { F32: { id: 0, width: 4 }, F16: { id: 1, width: 2 }, BF16: { id: 30, width: 2 } } as const;
export type TensorType = keyof typeof ELEMENTS;

export interface GgufTensor {
  name: string;
  element: TensorType;
  /** Slowest dimension first, as in PyTorch. */
  shape: readonly number[];
  data(): AsyncIterable<Buffer>;
}

const VERSION = 3;
const ALIGNMENT = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };

function fixed(width: number, write: (bytes: Buffer) => unknown): Buffer {
  const bytes = Buffer.allocUnsafe(width);
  write(bytes);
  return bytes;
}

const u32 = (value: number): Buffer => fixed(4, (bytes) => bytes.writeUInt32LE(value));
const u64 = (value: number): Buffer => fixed(8, (bytes) => bytes.writeBigUInt64LE(BigInt(value)));
const text = (value: string): Buffer[] => [u64(Buffer.byteLength(value)), Buffer.from(value)];
const arrayOf = (type: number, length: number): Buffer[] => [u32(TYPE.array), u32(type), u64(length)];

function encode(value: GgufValue): Buffer[] {
  if ("uint32" in value) return [u32(TYPE.uint32), u32(value.uint32)];
  if ("float32" in value) return [u32(TYPE.float32), fixed(4, (bytes) => bytes.writeFloatLE(value.float32))];
  if ("bool" in value) return [u32(TYPE.bool), Buffer.of(Number(value.bool))];
  if ("string" in value) return [u32(TYPE.string), ...text(value.string)];
  if ("strings" in value) return arrayOf(TYPE.string, value.strings.length).concat(value.strings.flatMap(text));
  return arrayOf(TYPE.int32, value.int32s.length).concat(value.int32s.map(u32));
}

export function tensorBytes({ shape, element }: Pick<GgufTensor, "shape" | "element">): number {
  return shape.reduce((product, extent) => product * extent, ELEMENTS[element].width as number);
}

const padding = (bytes: number): number => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

/** The bytes of a GGUF file: metadata, a table of tensors, and then each tensor on a 32-byte boundary. */
export async function* ggufBytes(metadata: GgufMetadata, tensors: readonly GgufTensor[]): AsyncGenerator<Buffer> {
  const entries = Object.entries(metadata);
  let offset = 0;
  const table = tensors.flatMap((tensor) => {
    const { name, shape, element } = tensor;
    const row = [
      ...text(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(ELEMENTS[element].id),
      u64(offset),
    ];
    offset += tensorBytes(tensor) + padding(tensorBytes(tensor));
    return row;
  });
  const head = Buffer.concat(
    [Buffer.from("GGUF"), u32(VERSION), u64(tensors.length), u64(entries.length)].concat(
      entries.flatMap(([key, value]) => text(key).concat(encode(value))),
      table,
    ),
  );
  yield head;
  yield Buffer.alloc(padding(head.length));
  for (const tensor of tensors) {
    yield* tensor.data();
    yield Buffer.alloc(padding(tensorBytes(tensor)));
  }
}
