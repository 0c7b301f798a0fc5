import * as z from "zod";

export const storageSchema = z.object({
  name: z.string(),
  type: z.string(),
  size: z.number(),
  parameter: z.boolean(),
  register: z.string().optional(),
  stack: z.number().optional(),
});
export const globalSchema = z.object({ name: z.string(), address: z.number(), size: z.number(), type: z.string() });
export const intrinsicSchema = z.object({ name: z.string(), inputs: z.array(z.number()), output: z.number() });
export const importSchema = z.object({ name: z.string(), prototype: z.string() });

/**
 * A register holds one of a variable's values before each instruction from `from` to `to`, both included. Meanwhile
 * the value is copied to the stack offsets `stores`.
 */
const stay = z.object({ register: z.string(), from: z.number(), to: z.number(), stores: z.array(z.number()) });

const reading = z.object({
  name: z.string(),
  address: z.number(),
  text: z.string(),
  variables: z.array(storageSchema.extend({ stays: z.array(stay) })),
  bitCasts: z.array(z.number()),
  intrinsics: z.array(intrinsicSchema),
  globals: z.array(globalSchema),
});
export type Reading = z.infer<typeof reading>;

const decompiled = z.object({
  /** What Ghidra adds to each address of the file. */
  base: z.number(),
  /** The target, then every function that it reaches. */
  functions: z.tuple([reading], reading),
  imports: z.array(importSchema),
});
export type Decompiled = z.infer<typeof decompiled>;

/** One line from the driver. */
export const answerSchema = z.union([decompiled, z.object({ error: z.string() })]);
export type Answer = z.infer<typeof answerSchema>;
