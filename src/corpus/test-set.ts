import * as z from "zod";
import { InputError } from "../base/errors.js";
import { findGccLevel, GCC_LEVELS, type Level } from "../base/vocabulary.js";
import { readRecords } from "./records.js";

/** One function at one optimisation level, from either of LLM4Decompile's formats. */
export interface TestRow {
  format: "decompile-eval" | "decompile-bench";
  /** The file and the row or line, for messages. */
  place: string;
  /** Shared by the levels of one function. decompile-bench has no such field, so its functions are numbered from 0. */
  task: number | string;
  level: Level;
  language: "c" | "cpp";
  /** The name that the test calls. */
  name: string;
  /** decompile-bench's `func_dep`: the includes and helpers that go before `source`. Otherwise empty. */
  dependencies: string;
  source: string;
  /** A `main` with assertions. Empty where the set has none. */
  test: string;
  /** The record as it was read, with its assembly, pseudo-code and replies. */
  fields: Record<string, unknown>;
}

const level = z.preprocess(
  (given) => (typeof given === "string" ? findGccLevel(given) : given),
  z.enum(GCC_LEVELS, `must be one of ${GCC_LEVELS.join(", ")}`),
);
const text = z.string("must be a text");

const evalRecord = z.object({
  task_id: z
    .union([z.number(), z.string()], "must be a number or a text")
    .transform((id) => (String(Number(id)) === id && Number.isInteger(Number(id)) ? Number(id) : id)),
  type: level,
  c_func: text,
  c_test: text,
});

const benchRecord = z.object({
  func_name: text,
  func_dep: text.nullish(),
  func: text,
  test: text.nullish(),
  opt: level,
  language: z.preprocess(
    (given) => (typeof given === "string" ? given.trim().toLowerCase().replace("c++", "cpp") : given),
    z.enum(["c", "cpp"], "must be c or cpp"),
  ),
});

function parseRecord<T>(schema: z.ZodType<T>, fields: Record<string, unknown>, place: string): T {
  const { data, error } = schema.safeParse(fields);
  if (!error) return data;
  const faults = error.issues.map(({ path: [field = ""], message }) =>
    field in fields ? `"${String(field)}" ${message}` : `"${String(field)}" is missing`,
  );
  throw new InputError(`${place}: ${faults.join("; ")}.`);
}

/** Reads a decompile-eval or decompile-bench file, as one JSON array or as JSON Lines. Rows keep the file's order. */
export function readTestSet(path: string, records = readRecords(path)): TestRow[] {
  const taskNumbers = new Map<string, number>();
  return records.map(({ place, fields }): TestRow => {
    if ("c_func" in fields || "c_test" in fields) {
      const { task_id: task, type: level, c_func: source, c_test: test } = parseRecord(evalRecord, fields, place);
      const fixed = { format: "decompile-eval", language: "c", name: "func0", dependencies: "" } as const;
      return { ...fixed, place, task, level, source, test, fields };
    }
    if (!("func" in fields || "func_name" in fields)) {
      throw new InputError(`${place} is not a record of decompile-eval ("c_func") or of decompile-bench ("func").`);
    }
    const { func_name, func_dep, func: source, test, opt: level, language } = parseRecord(benchRecord, fields, place);
    const key = `${language}\n${source}`;
    const task = taskNumbers.get(key) ?? taskNumbers.size;
    taskNumbers.set(key, task);
    const texts = { name: func_name, dependencies: func_dep ?? "", source, test: test ?? "" };
    return { format: "decompile-bench", place, task, level, language, ...texts, fields };
  });
}
