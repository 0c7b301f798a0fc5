// What is stored beside a text of Ghidra's so that it can run again. Addresses include Ghidra's image base.
import * as z from "zod";

/** Where a variable lives. */
export const storageSchema = z.object({
  name: z.string(),
  /** As Ghidra prints it, such as `undefined4` or `char[16]`. */
  type: z.string(),
  size: z.number(),
  parameter: z.boolean(),
  /** The whole register, such as `RDI` or `XMM0`. */
  register: z.string().optional(),
  /** The offset from the return address: -0x1c for `local_1c`. */
  stack: z.number().optional(),
});
export type Storage = z.infer<typeof storageSchema>;

export const printedFunctionSchema = z.object({
  name: z.string(),
  text: z.string(),
  address: z.number(),
  variables: z.array(storageSchema),
  /** The offsets in `text` of the casts, such as `(float)`, that copy bits between a float and an integer. */
  bitCasts: z.array(z.number()),
});
export type PrintedFunction = z.infer<typeof printedFunctionSchema>;

const namedBytes = z.object({ name: z.string(), address: z.number(), size: z.number() });
export const globalSchema = namedBytes.extend({ type: z.string() });

export const storedImageSchema = printedFunctionSchema.omit({ name: true, text: true }).extend({
  /** Every other function of the binary that the target reaches: helpers, split parts, callbacks. */
  callees: z.array(printedFunctionSchema),
  /** The global names in these texts. `_DAT_x`, a wider access to `DAT_x`, has an entry of its own. */
  globals: z.array(globalSchema),
  /** The sections that hold data, or none if no function uses data. `hex` leaves out the zeroes at a section's end. */
  blocks: z.array(namedBytes.extend({ writable: z.boolean(), hex: z.string() })),
  /** The words in `blocks` that hold an address: of data, of a callee, or of the import called `symbol`. */
  pointers: z.array(z.object({ address: z.number(), to: z.number(), symbol: z.string().optional() })),
  /** The source's globals that the self-test uses too. The test unit defines them. */
  shared: z.array(namedBytes),
});
export type StoredImage = z.infer<typeof storedImageSchema>;

export interface Image extends StoredImage {
  /** The flags with which the target was compiled, the level among them. */
  flags: string[];
}
