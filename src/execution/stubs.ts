/** Stubs are functions that do no work. If a test passes one, then passing that test says nothing about a candidate. */
import { present } from "../base/collections.js";
import { headOf, spell } from "../c/prototype.js";
import { outParametersOf, resultTypeOf } from "../c/returns.js";
import type { Engine } from "./engine.js";
import { FILLING_FLAGS, joinedProgram, type Program } from "./gcc/program.js";
import { FILLS } from "./leftovers.js";
import { programOf, type Task } from "./task.js";
import type { Trial } from "./trial.js";
import { CPP_FLAGS } from "./try-cpp.js";

const EMPTY_BUFFER = "__builtin_calloc(1, 4096)";

/** The bodies of the stubs that meet a test in C only at the calling convention, by what they do. */
const BODIES = {
  "does nothing": "",
  "calls exit(0)": "void exit(int); exit(0);",
  "returns 0": "return 0;",
  "returns 0.0": "return 0;",
  "returns 1": "return 1;",
  "returns -1": "return -1;",
  "returns its first argument": "return first;",
  "returns an empty buffer": `return (long)${EMPTY_BUFFER};`,
};
export type Stub = keyof typeof BODIES | "returns {}" | "reports zero results";

/** Whether the reference can say that it found nothing: through a parameter such as `int *count`, or in a struct. */
export const canReportZero = ({ reference, language }: Task): boolean =>
  reference !== undefined &&
  (outParametersOf(reference).length > 0 || (language === "c" && reference.kinds.result === "other"));

/**
 * A stub with the reference's own head. It clears what the reference hands back, and returns an empty value. If it does
 * not compile `alone`, its head needs types that the test declares.
 */
function typedStub(task: Task, alone: boolean): Program {
  const reference = present(task.reference);
  const { result } = reference.kinds;
  const type = resultTypeOf(reference) ?? "void *";
  const empty = result === "pointer" ? `(${type})${EMPTY_BUFFER}` : task.language === "c" ? `(${type}){0}` : "{}";
  const clear = outParametersOf(reference).map((name) => `__builtin_memset(${name}, 0, sizeof *${name});`);
  const head = spell(headOf(reference));
  const code = `${head} { ${clear.join(" ")} return ${result === "void" ? "" : empty}; }`;
  if (task.language === "cpp") return { ...joinedProgram(task, code, task.testUnit()), flags: CPP_FLAGS };
  if (alone) return { ...programOf(task, code, task.name, reference.prototype), flags: FILLING_FLAGS };
  return { ...joinedProgram({ ...task, headers: "" }, task.testUnit(`${head};`), code), flags: FILLING_FLAGS };
}

function untypedStub(task: Task, stub: keyof typeof BODIES): Program {
  const result = task.reference?.kinds.result;
  const type = stub === "does nothing" ? "void" : result === "float" || result === "double" ? result : "long";
  const code = `${type} stub(long first) { ${BODIES[stub]} }`;
  return { ...programOf({ ...task, headers: "" }, code, "stub", task.reference?.prototype), flags: FILLING_FLAGS };
}

async function passes(engine: Engine, task: Task, stub: Stub): Promise<boolean> {
  const tried = (program: Program): Promise<Trial> => engine.trial({ ...program, fills: FILLS });
  if (task.language === "c") {
    const isTyped = stub === "returns {}" || stub === "reports zero results";
    const { verdict, failedStep } = await tried(isTyped ? typedStub(task, true) : untypedStub(task, stub));
    if (!isTyped || failedStep === undefined) return verdict.passed;
  }
  // In a program of one unit, the test's own `exit(0)` does not mark it as finished.
  return (await tried(typedStub(task, false))).exitedZero;
}

/** Those of `stubs` that pass the task's test. */
export async function passingStubs(engine: Engine, task: Task, stubs: readonly Stub[]): Promise<Stub[]> {
  const passed = await Promise.all(stubs.map((stub) => passes(engine, task, stub)));
  return stubs.filter((_, at) => passed[at]);
}
