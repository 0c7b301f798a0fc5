import type { CodeAnswer } from "../answer/answer.js";
import { wordsIn } from "../base/text.js";
import { namesDeclaredBy, variablesDefinedBy } from "../c/file-scope.js";
import { erase } from "../c/linkage.js";
import { definitionsIn, outline, type Piece } from "../c/outline.js";
import { spell } from "../c/prototype.js";
import { replaceSpans, tokenize } from "../c/tokens.js";
import type { Dialect } from "../decompilers/dialect.js";
import type { Engine } from "./engine.js";
import { isCppLibraryName, missingCppIncludes } from "./gcc/cpp-headers.js";
import { CANDIDATE_NAMESPACE } from "./gcc/cpp-program.js";
import { FILLING_FLAGS, joinedProgram } from "./gcc/program.js";
import { trialWithFills } from "./leftovers.js";
import { programOf, type Task } from "./task.js";
import type { Trial } from "./trial.js";

/** With these, a function that ends without its result stops the program with SIGILL, as it does under g++ 13. */
export const CPP_FLAGS = [...FILLING_FLAGS, "-fsanitize=return", "-fsanitize-undefined-trap-on-error"];

/** g++'s errors for a name that the task's headers or the library have too. A namespace may mend those. */
const CLASH = /redefinition|redeclar|conflict|ambigu|previous|overloaded/;

/** Whether code needs more of its dialect than standard headers and C23's words to become C. */
export function isDecompilerText(code: string, headers: string, { toC }: Dialect): boolean {
  const withoutIncludes = (text: string): string =>
    text.replace(/^#(?:include <|define \S+ mf_hidden_|undef |ifndef __cplusplus\n.*\n#endif).*\n/gm, "");
  const made = toC(code, headers);
  return made !== code && withoutIncludes(made) !== withoutIncludes(code);
}

/** g++'s errors for a name of the library that needs another header, or C++20. */
const LACKS_LIBRARY =
  /not a member of 'std|'std::\w+' has not been declared|std::.*(incomplete type|has no member named)|in namespace 'std'/;

/** The target's name, after those of the namespaces that it stands in: `util::sum`. */
function qualifiedName({ code, target }: CodeAnswer): string {
  const open: string[] = [];
  for (const { kind, tokens } of code.includes("namespace") ? outline(tokenize(code.slice(0, target.start))) : []) {
    if (kind !== "scope") continue;
    if (tokens.at(-1)?.text === "}") open.pop();
    else open.push(tokens[0]?.text === "namespace" ? spell(tokens.slice(1, -1)) : "");
  }
  return [...open.filter(Boolean), target.name].join("::");
}

/** The code with its function under the task's name. Undefined if that would take more than changing one word. */
function underName({ code, target }: CodeAnswer, name: string): string | undefined {
  if (target.name === name) return code;
  const mentions = wordsIn(code).filter((word) => word === name || word === target.name);
  return mentions.length === 1 ? replaceSpans(code, [{ ...target.nameSpan, text: name }]) : undefined;
}

/** Whether the code can stand in one file with the test as it is, having no means to change or to end that test. */
function cannotTouchTest(code: string, { name, testUnit }: Task): boolean {
  const inTest = new Set(wordsIn(testUnit()));
  return (
    definitionsIn(tokenize(code)).every(
      (each) => each.name === name || !(each.name === "operator" || inTest.has(each.name)),
    ) &&
    !/#(?!include ?<)|\boperator\s*(new|delete)|\b(extern|asm|friend|_[_A-Z]\w*)\b/.test(code) &&
    !inTest.has("exit")
  );
}

/**
 * In the candidate's namespace, a second declaration of something from the task's headers or the C library would declare
 * a new thing. So those are dropped. Gives the rest, and the candidate's own variables that the test may need.
 */
function withoutRedeclarations(code: string, task: Task, dialect: Dialect): { code: string; exported: string[] } {
  const pieces = outline(tokenize(code));
  const given = new Set(outline(tokenize(task.headers)).flatMap(namesDeclaredBy));
  const defined = new Set(pieces.flatMap((piece) => (piece.kind === "function" ? piece.name : [])));
  const redeclares = (piece: Piece): boolean => {
    const [name, ...others] = namesDeclaredBy(piece);
    if (piece.kind !== "declaration" || !name || others.length > 0 || defined.has(name)) return false;
    if (variablesDefinedBy(piece).length > 0) return given.has(name) && task.shared.includes(name);
    return piece.tokens[0]?.text !== "typedef" && (given.has(name) || dialect.supplies(name));
  };
  const own = pieces.flatMap(namesDeclaredBy);
  return {
    code: replaceSpans(code, erase(pieces.filter(redeclares))),
    exported: task.shared.filter((name) => !given.has(name) && own.includes(name)),
  };
}

/** C++ is slow to compile. So, where it can, this asks for the same program as upstream's rules, which is built once. */
export async function tryCpp(engine: Engine, task: Task, answer: CodeAnswer, dialect: Dialect): Promise<Trial> {
  const entry = qualifiedName(answer);
  const attempt = (text: string, flags: readonly string[]): Promise<Trial> => {
    const { code, exported } = withoutRedeclarations(text, task, dialect);
    const program = programOf(task, code, entry);
    const test = exported.map((name) => `using ${CANDIDATE_NAMESPACE}::${name};\n`).join("") + program.test;
    return trialWithFills(engine, { ...program, test, flags });
  };
  const errorOf = ({ failedStep, verdict }: Trial): string => (failedStep === "code" && verdict.detail) || "";
  const renamed = entry === answer.target.name ? underName(answer, task.name) : undefined;
  const joined =
    renamed !== undefined &&
    cannotTouchTest(renamed, task) &&
    (await trialWithFills(engine, { ...joinedProgram(task, renamed, task.testUnit()), flags: CPP_FLAGS }));
  const trial = joined && !CLASH.test(errorOf(joined)) ? joined : await attempt(answer.code, CPP_FLAGS);
  if (trial.failedStep !== "code") return trial;

  const isSupplied = (name: string): boolean => dialect.supplies(name) || isCppLibraryName(name);
  const quoted =
    errorOf(trial)
      .match(/'[^']*'/g)
      ?.join() ?? "";
  const mayHelp = wordsIn(quoted).some(isSupplied) || isDecompilerText(answer.code, task.headers, dialect);
  if (!mayHelp && !LACKS_LIBRARY.test(errorOf(trial))) return trial;
  const supported = missingCppIncludes(answer.code, task.headers) + dialect.toC(answer.code, task.headers);
  const flags = [...CPP_FLAGS, "-fwrapv"];
  const second = supported === answer.code ? trial : await attempt(supported, flags);
  if (!LACKS_LIBRARY.test(errorOf(second))) return second;
  // The whole library is slow to compile, so it comes last.
  return attempt(`#include <bits/stdc++.h>\n${supported}`, [...flags, "-std=c++20"]);
}
