import { open } from "node:fs/promises";
import * as z from "zod";
import { InputError } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { MEBIBYTE } from "../../base/text.js";

/** Where one tensor's numbers lie, row by row. */
export interface StoredTensor {
  path: string;
  dtype: string;
  shape: number[];
  offset: number;
  bytes: number;
}

/** The format's own limit. */
const HEADER_LIMIT = 100 * MEBIBYTE;

const size = z.int().nonnegative();
const header = z
  .object({ __metadata__: z.unknown().optional() })
  .catchall(z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) }));

/** A safetensors file is a 64-bit length, a JSON header of that length, and the tensors' bytes. */
export async function listTensors(path: string): Promise<Map<string, StoredTensor>> {
  const damaged = new InputError(
    `${path} is not a whole safetensors file. Download it again (with git: git lfs pull).`,
  );
  const file = await open(path);
  try {
    const fileBytes = (await file.stat()).size;
    const length = Number((await file.read(Buffer.alloc(8), 0, 8, 0)).buffer.readBigUInt64LE());
    if (length > Math.min(HEADER_LIMIT, fileBytes - 8)) throw damaged;
    const parsed = header.safeParse(parseJson((await file.read(Buffer.alloc(length), 0, length, 8)).buffer.toString()));
    if (!parsed.success) throw damaged;
    const { __metadata__, ...entries } = parsed.data;
    return new Map(
      Object.entries(entries).map(
        ([
          name,
          {
            dtype,
            shape,
            data_offsets: [start, end],
          },
        ]) => {
          if (8 + length + end > fileBytes) throw damaged;
          return [name, { path, dtype, shape, offset: 8 + length + start, bytes: end - start }];
        },
      ),
    );
  } finally {
    await file.close();
  }
}

/** A tensor's bytes, `step` at a time, so that no tensor is ever held whole. */
export async function* readTensor({ path, offset, bytes }: StoredTensor, step: number): AsyncGenerator<Buffer> {
  const file = await open(path);
  try {
    for (let done = 0; done < bytes; done += step) {
      const piece = Buffer.allocUnsafe(Math.min(step, bytes - done));
      const { bytesRead } = await file.read(piece, 0, piece.length, offset + done);
      if (bytesRead < piece.length) throw new InputError(`${path} changed while it was being read. Try again.`);
      yield piece;
    }
  } finally {
    await file.close();
  }
}
