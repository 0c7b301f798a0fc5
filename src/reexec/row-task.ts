import { memoized } from "../base/memoized.js";
import { wordsIn } from "../base/text.js";
import { mutableVariablesIn } from "../c/linkage.js";
import { codeTokens } from "../c/tokens.js";
import type { TestRow } from "../corpus/test-set.js";
import { createTask, type Task } from "../execution/task.js";

/** A row's task, with what upstream's rules need besides. All the rows of one task share it. */
export interface RowTask extends Task {
  format: TestRow["format"];
  /** The source and the test as upstream joins them to `headers`. */
  upstream: { source: string; test: string };
  /** Whether `testUnit` holds only what upstream's program does, and `headers` has no state to share. */
  matchesUpstream: boolean;
}

/** Upstream takes every line that mentions `#include`, and deletes that text wherever it stands. */
function hoistIncludes(text: string): { includes: string; rest: string } {
  const lines = text.split("\n").filter((line) => line.includes("#include"));
  return {
    includes: lines.map((line) => `${line}\n`).join(""),
    rest: lines.reduce((rest, line) => rest.replaceAll(line, ""), text),
  };
}

function taskOfRow(row: TestRow, cpuMs: number): RowTask {
  const { format, language, name, dependencies } = row;
  const [source, test] = [hoistIncludes(row.source), hoistIncludes(row.test)];
  // decompile-bench lists what goes before a candidate. For decompile-eval, upstream collects the includes.
  const hoists = format === "decompile-eval";
  const headers = hoists ? source.includes + test.includes : dependencies;
  const definesFunction = new RegExp(`\\b${name.replace(/\W/g, "\\$&")}\\b`).test(source.rest);
  const program = [
    dependencies,
    source.includes,
    test.includes,
    definesFunction ? source.rest : `int ${name}();`,
    test.rest,
  ];
  const testWords = new Set(wordsIn(`${dependencies} ${row.test}`));
  const shared = mutableVariablesIn(`${dependencies}\n${source.rest}`).filter((variable) => testWords.has(variable));
  const task = createTask({
    ...{ language, name, headers, shared, cpuMs },
    source: source.rest,
    test: language === "c" ? program.join("\n") : row.test,
  });
  const { start = 0, end = source.rest.length } = task.reference ?? {};
  const besidesReference = source.rest.slice(0, start) + source.rest.slice(end);
  const isAlone = codeTokens(besidesReference).length === 0 && !besidesReference.includes("#");
  return {
    ...task,
    format,
    upstream: hoists ? { source: source.rest, test: test.rest } : row,
    matchesUpstream:
      isAlone && shared.length === 0 && !/\bstatic\b/.test(headers) && (hoists || source.includes === ""),
  };
}

/** Makes the function that gives a row its task. */
export function rowTasks(cpuMs: number): (row: TestRow) => RowTask {
  return memoized(
    ({ format, language, name, dependencies, source, test }) =>
      [format, language, name, dependencies, source, test].join("\0"),
    (row: TestRow) => taskOfRow(row, cpuMs),
  );
}
