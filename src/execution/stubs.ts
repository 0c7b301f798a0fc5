/** Stubs are functions that do no work. If a test passes one, then passing that test says nothing about a candidate. */
import { headOf, type ResultKind } from "../c/prototype.js";
import type { Engine } from "./engine.js";
import type { Program } from "./gcc/program.js";
import { programOf, type Task } from "./task.js";

/** Each stub's body, by what it does. */
const BODIES = {
  "does nothing": "",
  "calls exit(0)": "exit(0);",
  "returns 0": "return 0;",
  "returns 0.0": "return 0;",
  "returns 1": "return 1;",
  "returns -1": "return -1;",
  "returns its first argument": "return first;",
  "returns an empty buffer": "return (long)calloc(1, 4096);",
  "returns {}": "return {};",
};
export type Stub = keyof typeof BODIES;

/** A stub in C meets the test only at the calling convention, so one head serves every task with its kind of result. */
const cHead = (result?: ResultKind): string =>
  `${result === "float" || result === "double" ? result : "long"} stub(long first)`;

function stubProgram(task: Task, stub: Stub): Program {
  const { language, reference, name } = task;
  const body = `{ ${BODIES[stub]} }`;
  if (language === "c")
    return programOf({ ...task, headers: "#include <stdlib.h>" }, `${cHead(reference?.result)} ${body}`, "stub");
  const head = reference ? headOf(reference).map(({ text }) => text) : [];
  return programOf(task, `${head.join(" ")} ${body}`, name);
}

/** Those of `stubs` that pass the task's test. */
export async function passingStubs(engine: Engine, task: Task, stubs: readonly Stub[]): Promise<Stub[]> {
  const trials = await Promise.all(stubs.map((stub) => engine.trial(stubProgram(task, stub))));
  return stubs.filter((_, at) => trials[at]?.verdict.passed);
}
