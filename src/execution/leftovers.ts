/**
 * A pass must not rest on what a register or a piece of memory happens to hold. A candidate therefore runs once for each
 * of `FILLS`, with that byte in all memory that it has not written. This file makes it read such memory wherever it
 * would read a leftover register.
 */
import { range } from "../base/collections.js";
import { definitionsIn, outline } from "../c/outline.js";
import { withPaddedPointerCalls, withUnsetResultRegisters } from "../c/pointer-calls.js";
import { expandedHeadOf, type KindsOfSignature, kindsOf, type ValueKind } from "../c/prototype.js";
import { resultTypeOf, withUnsetResults } from "../c/returns.js";
import { tokenize } from "../c/tokens.js";
import { withUnsetArguments } from "../c/unchecked-calls.js";
import type { CompilableCode } from "../decompilers/dialect.js";
import { isSupplied } from "../decompilers/ghidra/recompile/support.js";
import type { Engine } from "./engine.js";
import type { Program } from "./gcc/program.js";
import type { Trial } from "./trial.js";
import { verdictOf } from "./verdict.js";

/** As an integer or a float, these are zero, very large and negative. An unset maximum or minimum fails on one of them. */
export const FILLS = [0x00, 0x7f, 0xfe];

const CALLER = "mf_as_binary";
const [INTEGER_REGISTERS, FLOAT_REGISTERS] = [6, 8];

const isFloating = (kind: ValueKind): boolean => kind === "float" || kind === "double" || kind === "vector";

const typeOfResult = ({ result }: KindsOfSignature): string => (isFloating(result) ? "double" : "long");

function registersOf({ parameters }: KindsOfSignature): { integers: number; floats: number } {
  const floats = parameters.filter(isFloating).length;
  return { integers: parameters.length - floats, floats };
}

/**
 * A function that stands between the binary's caller and `entry`. It puts unset variables into the argument registers
 * that the reference does not use. It also hands the result's bits over in the register that the caller reads.
 */
function callerCode(entry: string, own: KindsOfSignature, ownType: string, reference: KindsOfSignature): string {
  const { integers, floats } = registersOf(reference);
  const parameters = [
    ...range(integers).map((at) => `long mf_r${at}`),
    ...range(floats).map((at) => `double mf_x${at}`),
  ];
  const passed = [
    ...range(INTEGER_REGISTERS).map((at) => (at < integers ? `mf_r${at}` : "mf_unset_r")),
    ...range(FLOAT_REGISTERS).map((at) => (at < floats ? `mf_x${at}` : "mf_unset_x")),
  ];
  const widened = own.result === "narrow" ? `long mf_wide = *(${ownType} *)&mf_result;` : "";
  return `${typeOfResult(reference)} ${CALLER}(${parameters.join(", ")}) {
  long mf_unset_r; double mf_unset_x;
  ${typeOfResult(own)} (*mf_call)() = (void *)${entry};
  ${typeOfResult(own)} mf_result = mf_call(${passed.join(", ")});
  ${widened} return *(${typeOfResult(reference)} *)&${widened ? "mf_wide" : "mf_result"};
}`;
}

/** `code` can be called through its own prototype. With `caller` after it, `entry` can be called as the reference is. */
export type UnitWithCaller = CompilableCode & { caller: string };

/** Changes a unit so that no result comes from a leftover register. `name` is that of the candidate's own function. */
export function withoutLeftovers(
  unit: CompilableCode,
  name: string,
  reference?: KindsOfSignature,
  headers = "",
): UnitWithCaller {
  const definitions = definitionsIn(tokenize(unit.code));
  const code = withUnsetResults(unit.code, definitions);
  const definition = definitions.findLast((each) => each.name === name);
  if (!definition || !reference) return { ...unit, code, caller: "" };

  const own = kindsOf(expandedHeadOf(definition, unit.code, headers), name);
  const [takes, gets] = [registersOf(own), registersOf(reference)];
  const fitsRegisters =
    gets.integers <= INTEGER_REGISTERS &&
    gets.floats <= FLOAT_REGISTERS &&
    ![reference.result, ...reference.parameters].includes("other");
  const usesOtherRegister = reference.result !== "void" && isFloating(own.result) !== isFloating(reference.result);
  const misreadsResult =
    usesOtherRegister || (own.result === "narrow" && !["void", "narrow"].includes(reference.result));
  if (usesOtherRegister && !fitsRegisters && ![own.result, reference.result].includes("other")) {
    // No caller can pass these arguments on, and without one the result would be a leftover.
    const type = typeOfResult(reference);
    return { code, caller: `\n${type} ${CALLER}() { ${type} mf_unset; return mf_unset; }`, entry: CALLER };
  }
  const lacksArguments = takes.integers > gets.integers || takes.floats > gets.floats;
  if (!fitsRegisters || !(misreadsResult || lacksArguments)) return { ...unit, code, caller: "" };
  return {
    code,
    caller: `\n${callerCode(unit.entry, own, resultTypeOf(definition) ?? "long", reference)}`,
    entry: CALLER,
  };
}

const LEFTOVER_IN_CALL = "it passes only on a leftover register, where a call lacks an argument or a result";

/**
 * Texts in which a call reads unset memory wherever it might read a leftover register. Most code has no such call, and
 * gives none. Right code behaves the same in each, if it compiles.
 */
function withUnsetRegisters({ code, language }: Program): string[] {
  const pieces = outline(tokenize(code));
  const hasPrototype = (name: string): boolean =>
    language === "cpp" || isSupplied(name) || /^(mf_|_mm_|__builtin_|__\w+__$)/.test(name);
  return [
    ...withUnsetArguments(code, pieces, hasPrototype),
    ...(language === "cpp" ? withPaddedPointerCalls(code, pieces) : []),
    ...withUnsetResultRegisters(code, pieces),
  ];
}

/** Runs a program under every fill. If it passes, it must also pass with those fills for whatever a call lacks. */
export async function trialWithFills(engine: Engine, program: Program): Promise<Trial> {
  const trial = await engine.trial({ ...program, fills: FILLS });
  if (!trial.verdict.passed) return trial;
  const others = await Promise.all(
    withUnsetRegisters(program).map((code) => engine.trial({ ...program, code, fills: FILLS })),
  );
  const fails = others.some(({ verdict }) => verdict.compiled && !verdict.passed);
  return fails ? { ...trial, exitedZero: false, verdict: verdictOf("wrong-answer", LEFTOVER_IN_CALL) } : trial;
}
