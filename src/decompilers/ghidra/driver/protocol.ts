// The lines of JSON that pass between memfloor and assets/ghidra/Driver.java.
import * as z from "zod";
import { globalSchema, printedFunctionSchema, storageSchema } from "../image.js";

/** Where a function's code starts, and its size, which is 0 if it is not known. */
export interface FunctionExtent {
  start: number;
  bytes: number;
}

/** Functions that never return: the binary's own by their addresses, and its imports by name. */
export interface NeverReturning {
  addresses: number[];
  imports: string[];
}

/** What Ghidra is told of a user's binary, beside its stripped copy. */
export interface KnownFunctions {
  extents: FunctionExtent[];
  /** The addresses of those that are not to be decompiled. */
  tooLarge: number[];
  neverReturning: NeverReturning;
}

/** Addresses are the file's own, without Ghidra's image base. */
export type GhidraRequest =
  /** Decompiles a built item. `callbacks` are the functions that its data points to. Answered by `itemResponse`. */
  | { kind: "item"; path: string; target: number; callbacks: number[] }
  /** Analyses a user's binary. Answered by `openResponse`. */
  | ({ kind: "open"; path: string; jobs: number } & KnownFunctions)
  /** Decompiles functions of the open binary. Each is answered by a `functionResponse`, in this order. */
  | { kind: "functions"; functions: number[] };

/**
 * A stay of one of a variable's values in a register. The register holds it before each instruction from `from` to
 * `to`, both included. During that time the value is copied to the stack offsets `stores`.
 */
const stay = z.object({ register: z.string(), from: z.number(), to: z.number(), stores: z.array(z.number()) });
export type RegisterStay = z.infer<typeof stay>;

const variable = storageSchema.extend({ stays: z.array(stay) });
export type GhidraVariable = z.infer<typeof variable>;

const ghidraFunction = printedFunctionSchema.extend({ variables: z.array(variable), globals: z.array(globalSchema) });
export type GhidraFunction = z.infer<typeof ghidraFunction>;

const result = z.object({
  /** What Ghidra adds to each address of the file. */
  base: z.number(),
  /** The target, then every function that it reaches. */
  functions: z.tuple([ghidraFunction], ghidraFunction),
});
export type GhidraResult = z.infer<typeof result>;

const failure = z.object({ error: z.string() });

export const itemResponse = z.union([result, failure]);
export const openResponse = z.union([result.pick({ base: true }), failure]);

const decompiledFunction = z.object({
  function: ghidraFunction,
  /** Where the stack pointer and the frame pointer stand in the body, counted from the stack pointer on entry. */
  frame: z.object({ sp: z.number().optional(), fp: z.number().optional() }),
  /**
   * The paths of offsets that the code follows from its variables: [8, 4] for `*(*(p + 8) + 4)`. Each ends `at` an
   * instruction, which reads or writes `bytes` there: 0 if it takes the address, and more than any field has for a block.
   */
  accesses: z.array(z.object({ variable: z.string(), path: z.array(z.number()), bytes: z.number(), at: z.number() })),
  /** The binary's own functions that its text names, in that order. */
  callees: z.array(printedFunctionSchema.pick({ name: true, address: true, text: true })),
});
export type FunctionOfBinary = z.infer<typeof decompiledFunction>;

export const functionResponse = z.union([
  decompiledFunction,
  /** The function only jumps to another. */
  z.object({ thunk: z.literal(true) }),
  failure,
]);
export type FunctionResponse = z.infer<typeof functionResponse>;
