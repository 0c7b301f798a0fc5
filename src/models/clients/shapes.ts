import * as z from "zod";

export const count = z.int().nonnegative();

/** The text in a list of typed blocks. Thinking comes in blocks of other types, and is no part of the reply. */
export const textBlocks = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((blocks) => blocks.map(({ type, text = "" }) => (type === "text" ? text : "")).join(""));
