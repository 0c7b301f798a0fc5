import { present } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { excerpt } from "../../models/attempt.js";
import type { Attempt, Failure, ModelRequest, Reply, Usage } from "../../models/model.js";
import { type ModelSpec, profileOf } from "../../models/model-spec.js";
import type { Price } from "../../models/shared-keys.js";
import { renderPrompt } from "../../plan/prompt.js";
import type { JudgeRunSpec, RefineRunSpec } from "../../plan/schema.js";
import { askedCells, cellId } from "../evidence/evidence.js";
import { SCORES_JSON_SCHEMA } from "../evidence/judge-scores.js";
import type { ShownCode } from "../evidence/rows.js";
import type { LedgerLine } from "../ledger/line.js";

export interface PlannedCall {
  /** Unique in its ledger. A call that has a reply under this id is never made again. */
  id: string;
  /** The model's name in the plan. */
  model: string;
  request: ModelRequest;
}

/** A run's calls. All arms get the same sampling seed for a cell. Each run gets its own, so a re-execution samples anew. */
export function planCalls(
  run: { name: string; spec: RefineRunSpec | JudgeRunSpec; seed: number; prompt: string },
  inputs: readonly ShownCode[],
): PlannedCall[] {
  const schema = run.spec.kind === "judge" ? { schema: SCORES_JSON_SCHEMA } : {};
  return askedCells(run.spec, inputs).map(({ cell, code, callees, model }) => {
    const seed = Number.parseInt(sha256(`${run.seed} ${run.name} ${cellId({ ...cell, arm: "" })}`).slice(0, 7), 16);
    return {
      id: cellId(cell),
      model,
      request: { prompt: renderPrompt(run.prompt, code, callees), code, seed, ...schema },
    };
  });
}

export function requirePrice(name: string, spec: ModelSpec): Price {
  const { price } = profileOf(spec);
  if (!price) {
    throw new InputError(
      `${name} has no known price, so no budget can hold. Give it one, in dollars per million tokens: price: { input: 3, output: 15 }`,
    );
  }
  return price;
}

export function worstCaseUsd(call: PlannedCall, spec: ModelSpec): number {
  const price = requirePrice(call.model, spec);
  return price.input + price.output === 0 ? 0 : costUsd(price, worstCaseUsage(spec, call.request));
}

export function totalWorstCaseUsd(calls: readonly PlannedCall[], models: Record<string, ModelSpec>): number {
  return calls.reduce((sum, call) => sum + worstCaseUsd(call, present(models[call.model])), 0);
}

export function replyUsd(call: PlannedCall, spec: ModelSpec, { usage }: Reply): number {
  return usage ? costUsd(requirePrice(call.model, spec), usage) : worstCaseUsd(call, spec);
}

/** The line that makes a failure a call's outcome. Its attempts, with their costs, are in the ledger already. */
export function outcomeLine(call: PlannedCall, { countsAs, message }: Failure): LedgerLine {
  const usage = { input: 0, output: 0, thinking: 0 };
  const reply: Reply = { text: "", stop: countsAs ?? "error", stopReason: excerpt(message), model: "", usage };
  return {
    event: "reply",
    call: call.id,
    usd: 0,
    prompt: sha256(call.request.prompt),
    reply,
    exchange: { request: "" },
  };
}

/** The ledger's line for an attempt. Where the true cost is unknown, the worst case stands for it. */
export function attemptLine(call: PlannedCall, spec: ModelSpec, attempt: Attempt): LedgerLine {
  const { exchange } = attempt;
  if (attempt.kind === "failure") {
    const { failure } = attempt;
    const usd = failure.possiblyBilled ? worstCaseUsd(call, spec) : 0;
    return { event: "failure", call: call.id, usd, failure, exchange };
  }
  const { reply } = attempt;
  const usd = replyUsd(call, spec, reply);
  return { event: "reply", call: call.id, usd, prompt: sha256(call.request.prompt), reply, exchange };
}

/** The id that a vendor sees for a call. It ends with the prompt's digest, and reveals no item, level or condition. */
export function wireId(scope: string, call: PlannedCall): string {
  return `${sha256(`${scope}\n${call.id}`).slice(0, 24)}-${sha256(call.request.prompt).slice(0, 32)}`;
}

/** Room for what a server puts around the prompt: its chat template, and its own instructions about a schema. */
const FRAMING_TOKENS = { plain: 256, withSchema: 1024 };

export function costUsd(price: Price, usage: Usage): number {
  return (usage.input * price.input + usage.output * price.output) / 1e6;
}

/**
 * The most that one attempt can be billed for. A prompt has at most one token for each byte, before or after the
 * tokenizer normalizes it, and `max_tokens` covers thinking too.
 */
export function worstCaseUsage(spec: ModelSpec, request: Pick<ModelRequest, "prompt" | "schema">): Usage {
  const text = request.prompt + (request.schema ? JSON.stringify(request.schema, null, 2) : "");
  const bytes = Math.max(Buffer.byteLength(text), Buffer.byteLength(text.normalize("NFKC")));
  const framing = request.schema ? FRAMING_TOKENS.withSchema : FRAMING_TOKENS.plain;
  return { input: bytes + framing, output: "max_tokens" in spec ? spec.max_tokens : 0, thinking: 0 };
}
