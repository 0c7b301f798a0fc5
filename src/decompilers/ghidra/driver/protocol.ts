// The lines of JSON that pass between memfloor and assets/ghidra/Driver.java.
import * as z from "zod";
import { globalSchema, printedFunctionSchema, storageSchema } from "../image.js";

/** Addresses are the file's own, without Ghidra's image base. */
export interface GhidraRequest {
  path: string;
  target: number;
  /** Functions that the binary's data points to. */
  callbacks: number[];
}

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

export const responseSchema = z.union([result, z.object({ error: z.string() })]);
export type GhidraResponse = z.infer<typeof responseSchema>;
