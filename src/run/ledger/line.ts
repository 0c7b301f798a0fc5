import * as z from "zod";
import type { Exchange, Failure, Reply } from "../../models/model.js";

const usd = z.number().nonnegative();

const reply: z.ZodType<Reply> = z.looseObject({
  text: z.string(),
  stop: z.enum(["end", "length", "refusal", "error"]),
  stopReason: z.string(),
  model: z.string(),
  usage: z.object({ input: z.number(), output: z.number(), thinking: z.number() }).nullable(),
});

/** Stored for people to inspect. Nothing is computed from it, so it is not validated. */
const exchange = z.custom<Exchange>();

export const ledgerLine = z.discriminatedUnion("event", [
  /** `registration` is the digest of the record in force. Format 1, of release 0.1.0, has none. */
  z.object({ event: z.literal("begin"), format: z.literal([1, 2]), registration: z.string().optional() }),
  z.object({ event: z.literal("opened"), model: z.string(), facts: z.record(z.string(), z.string()) }),
  /** Written before the request leaves. `usd` is its worst-case cost. */
  z.object({ event: z.literal("sent"), call: z.string(), usd }),
  z.object({
    event: z.literal("reply"),
    at: z.string().optional(),
    call: z.string(),
    usd,
    prompt: z.string(),
    reply,
    exchange,
  }),
  /** `usd` is the worst-case cost if the attempt was possibly billed, else 0. */
  z.object({ event: z.literal("failure"), call: z.string(), usd, failure: z.custom<Failure>(), exchange }),
  /** The answer to a request that only tested whether the model works. It is paid for, but is no result. */
  z.object({ event: z.literal("probe"), call: z.string(), usd, exchange }),
  /** Written before a batch leaves, with each call's worst-case cost. */
  z.object({ event: z.literal("batch"), batch: z.string(), model: z.string(), calls: z.record(z.string(), usd) }),
  z.object({ event: z.literal("batch-accepted"), batch: z.string(), id: z.string() }),
  /** The batch was written to a file, for the user to run elsewhere. */
  z.object({ event: z.literal("batch-exported"), batch: z.string() }),
  /** The vendor knows no such batch under the id. */
  z.object({ event: z.literal("batch-unknown"), batch: z.string() }),
  /** Every result of the batch is in the ledger, or the vendor never took it. */
  z.object({ event: z.literal("batch-closed"), batch: z.string() }),
]);

export type LedgerLine = z.infer<typeof ledgerLine>;
