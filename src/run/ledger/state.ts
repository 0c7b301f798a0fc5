import { readFileSync } from "node:fs";
import { join } from "node:path";
import { match } from "ts-pattern";
import { namesIn } from "../../base/folder.js";
import type { Reply } from "../../models/model.js";
import { parseStored } from "../../study/stored.js";
import { type LedgerLine, ledgerLine, SEGMENT } from "./line.js";

export interface OpenBatch {
  model: string;
  /** `sent`: the submission's answer never arrived. Only an `accepted` batch is surely at its vendor. */
  status: "sent" | "accepted" | "unknown" | "exported";
  id?: string;
  /** Worst-case cost of each call that has no result yet. */
  calls: Map<string, number>;
}

/** What a ledger's lines add up to. */
export interface LedgerState {
  replies: Map<string, { reply: Reply; prompt: string }>;
  /** The cost of the replies. */
  spentUsd: number;
  /** Attempts that brought no reply, but that the vendor may have charged for. */
  possiblyBilled: { call: string; usd: number }[];
  inFlight: Map<string, number>;
  batches: Map<string, OpenBatch>;
  /** The most that all of these can come to. The budget caps this. */
  committedUsd: number;
  facts: Record<string, Record<string, string>>;
}

export function applyLine(state: LedgerState, line: LedgerLine): void {
  const settle = (call: string, usd: number): void => {
    for (const pending of [state.inFlight, ...[...state.batches.values()].map(({ calls }) => calls)]) {
      state.committedUsd -= pending.get(call) ?? 0;
      pending.delete(call);
    }
    state.committedUsd += usd;
  };
  // A switch, not `match`: this runs twice for every call of a run.
  switch (line.event) {
    case "sent":
      state.inFlight.set(line.call, line.usd);
      state.committedUsd += line.usd;
      return;
    case "reply":
      // A write that failed at its very last byte is made again.
      if (state.replies.has(line.call)) return;
      settle(line.call, line.usd);
      state.spentUsd += line.usd;
      state.replies.set(line.call, { reply: line.reply, prompt: line.prompt });
      return;
    case "failure":
      settle(line.call, line.usd);
      if (line.failure.possiblyBilled) state.possiblyBilled.push({ call: line.call, usd: line.usd });
      return;
  }
  const update = (batch: string, change: Partial<OpenBatch>) => Object.assign(state.batches.get(batch) ?? {}, change);
  match(line)
    .with({ event: "begin" }, () => undefined)
    .with({ event: "opened" }, ({ model, facts }) => {
      state.facts[model] = facts;
    })
    .with({ event: "batch" }, ({ batch, model, calls }) => {
      state.batches.set(batch, { model, status: "sent", calls: new Map(Object.entries(calls)) });
      for (const usd of Object.values(calls)) state.committedUsd += usd;
    })
    .with({ event: "batch-accepted" }, ({ batch, id }) => update(batch, { status: "accepted", id }))
    .with({ event: "batch-exported" }, ({ batch }) => update(batch, { status: "exported" }))
    .with({ event: "batch-unknown" }, ({ batch }) => update(batch, { status: "unknown" }))
    .with({ event: "batch-closed" }, ({ batch }) => {
      for (const usd of state.batches.get(batch)?.calls.values() ?? []) state.committedUsd -= usd;
      state.batches.delete(batch);
    })
    .exhaustive();
}

/** A call whose process ended before its answer came may have been billed. */
function loseInFlight(state: LedgerState, calls: Iterable<string>): void {
  for (const call of calls) {
    const usd = state.inFlight.get(call);
    if (usd !== undefined) state.possiblyBilled.push({ call, usd });
    state.inFlight.delete(call);
  }
}

export function segmentNames(folder: string): string[] {
  return namesIn(folder).filter((name) => SEGMENT.test(name));
}

/** Every whole line, with its place. A segment's last line may be half written, and then never happened. */
export function* ledgerLines(folder: string): Generator<{ line: LedgerLine; segment: string; number: number }> {
  for (const segment of segmentNames(folder)) {
    const path = join(folder, segment);
    const bytes = readFileSync(path);
    for (let start = 0, number = 1; start < bytes.length; number++) {
      const newline = bytes.indexOf("\n", start);
      const end = newline < 0 ? bytes.length : newline;
      let line: LedgerLine;
      try {
        line = parseStored(ledgerLine, bytes.toString("utf8", start, end), `${path}:${number}`);
      } catch (error) {
        if (newline < 0) break;
        throw error;
      }
      yield { line, segment, number };
      start = end + 1;
    }
  }
}

export function readLedger(folder: string): LedgerState {
  const state: LedgerState = {
    replies: new Map(),
    spentUsd: 0,
    possiblyBilled: [],
    inFlight: new Map(),
    batches: new Map(),
    committedUsd: 0,
    facts: {},
  };
  for (const { line } of ledgerLines(folder)) {
    if (line.event === "sent") loseInFlight(state, [line.call]);
    applyLine(state, line);
  }
  loseInFlight(state, [...state.inFlight.keys()]);
  return state;
}
