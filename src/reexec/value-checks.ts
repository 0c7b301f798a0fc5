import * as z from "zod";

const amount = z.coerce.number().nonnegative();

const shard = z
  .string()
  .regex(/^\d+\/\d+$/, "must be K/N, such as 2/8")
  .transform((text) => ({ index: Number(text.split("/")[0]), of: Number(text.split("/")[1]) }))
  .refine(({ index, of }) => index >= 1 && index <= of, "must be K/N with K from 1 to N");

const price = z
  .string()
  .regex(/^\d+(\.\d+)?,\d+(\.\d+)?$/, "must be dollars per million input and output tokens, such as 3,15")
  .transform((text) => ({ input: Number(text.split(",")[0]), output: Number(text.split(",")[1]) }));

/** What the value of one of reexec's flags may be. Numbers are coerced, because the command line gives them as text. */
export const VALUE_CHECKS = {
  text: z.string().optional(),
  nonEmptyText: z.string().min(1).optional(),
  oneOrMore: z.union([z.string().transform((text) => [text]), z.array(z.string()).min(1)]).optional(),
  files: z.array(z.string()).min(1).optional(),
  url: z.url({ protocol: /^https?$/ }).optional(),
  oneOf: <const Names extends string[]>(names: Names) => z.enum(names).optional(),
  onOrOff: (byDefault: boolean) => z.boolean().default(byDefault),
  zeroOrOne: z.coerce
    .number()
    .pipe(z.literal([0, 1]))
    .optional(),
  count: (most: number) => z.coerce.number().int().min(1).max(most).optional(),
  amount: amount.optional(),
  share: amount.max(1).optional(),
  seconds: (byDefault: number) => z.coerce.number().min(0.01).max(3600).default(byDefault),
  shard: shard.optional(),
  price: price.optional(),
};
export type ValueChecks = typeof VALUE_CHECKS;
