import * as z from "zod";

const share = z.number().min(0).max(1);

/** What an instrument must achieve before its grades count. docs/method.md describes this gate. */
const gate = {
  /** Two grades differ when they are more than this apart. */
  epsilon: share.default(0.01),
  min_applicability: share.default(0.8),
  min_informative: share.default(0.2),
  max_ceiling: share.default(0.6),
};

/** One entry of a plan's `instruments`: something that grades a candidate from 0 to 1. */
export const instrumentSpec = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("differential"),
    inputs: z.int().min(1).max(10_000).default(200),
    ...gate,
  }),
  z.strictObject({
    kind: z.literal("command"),
    command: z.array(z.string()).min(1),
    /** Further files that the command depends on. The registration covers them with its script. */
    files: z.array(z.string()).optional(),
    timeout_s: z.number().positive().default(60),
    ...gate,
  }),
]);
export type InstrumentSpec = z.infer<typeof instrumentSpec>;
