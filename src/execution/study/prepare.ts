import { InputError } from "../../base/errors.js";
import { definitionsIn, returnsVoid } from "../../c/outline.js";
import { type ReplyReading, readReply } from "../../c/reply/reply.js";
import { codeTokens, tokenize } from "../../c/tokens.js";
import type { TestedItem } from "../../corpus/item.js";
import { type SplitItem, splitItem } from "../../corpus/split.js";
import { type Reassembled, reassemble } from "../../decompilers/ghidra/recompile/reassemble.js";
import type { Candidate } from "../candidate.js";
import type { Engine, Job } from "../engine.js";
import { NO_CODE, NO_RESULT, verdictOf } from "../gcc/diagnosis.js";
import type { Verdict } from "../verdict.js";

/** Ghidra's text means what the machine does: arithmetic wraps, and any pointer may point at anything. */
export const CANDIDATE_FLAGS = ["-fwrapv", "-fno-strict-aliasing"];

const splits = new WeakMap<TestedItem, SplitItem>();

export function unitsOf(item: TestedItem): SplitItem {
  let units = splits.get(item);
  if (!units) {
    const split = splitItem(item.source, item.target);
    // gcc trusts a bool to be 0 or 1. A candidate that returns 2 would pass both `f(a)` and `!f(b)`.
    const returnsBool = new RegExp(`\\b(?:bool|_Bool)(?=\\s+${item.target}\\s*\\()`, "g");
    units = { ...split, testUnit: split.testUnit.replace(returnsBool, "unsigned char") };
    splits.set(item, units);
  }
  return units;
}

/** An item's own file, offered as a candidate, may also hold the helpers of its self-test. */
export function readCandidate({ item, level, text }: Candidate): ReplyReading {
  return readReply(text, {
    input: item.levels[level]?.text,
    name: text === item.source ? item.target : item.levels[level]?.name,
  });
}

export type Prepared = (Reassembled & { lacksResult: boolean }) | { lack: string };

/** The unit to compile for a candidate, and the name of its function. */
export function prepare(candidate: Candidate, besideTest: boolean): Prepared {
  const reading = readCandidate(candidate);
  if (reading.kind !== "function") return { lack: NO_CODE[reading.kind] };
  const { code, target } = reading;
  try {
    const { source, target: name, levels } = candidate.item;
    const isVoid = returnsVoid(codeTokens(code.slice(target.start, target.body.start)), target.name);
    const original = isVoid ? definitionsIn(tokenize(source)).find((each) => each.name === name) : undefined;
    const lacksResult = original !== undefined && !returnsVoid(original.tokens, name);
    return { ...reassemble(code, target, levels[candidate.level], besideTest), lacksResult };
  } catch (error) {
    // The target was within the limits of the C reader, and a helper beside it is not.
    if (error instanceof InputError) return { lack: NO_CODE["too-large"] };
    throw error;
  }
}

/** A unit under the item's own self-test. */
export function jobOf(item: TestedItem, code: string, entry: string, flags = CANDIDATE_FLAGS): Job {
  return { language: "c", code, entry, test: unitsOf(item).testUnit, calls: item.target, flags };
}

export async function verdictOn(engine: Engine, candidate: Candidate): Promise<Verdict> {
  const prepared = prepare(candidate, true);
  if ("lack" in prepared) return verdictOf("no-code", prepared.lack);
  const { verdict } = await engine.trial(jobOf(candidate.item, prepared.code, prepared.entry));
  return verdict.passed && prepared.lacksResult ? verdictOf("wrong-answer", NO_RESULT) : verdict;
}
