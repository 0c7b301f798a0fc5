import { range } from "../../../base/collections.js";
import type { CFunction } from "../../../c/functions.js";
import type { CompilableCode } from "../../dialect.js";
import type { Storage } from "../image.js";

const ADAPTER = "mf_adapter";
const INTEGER_REGISTERS = 6;
const FLOAT_REGISTERS = 8;

const NARROW = /(?:^|\s)(?:bool|_Bool|u?char|s?byte|u?short|undefined[12]?|u?int(?:8|16)_t)$/;

const isFloating = (type: string): boolean => /\b(?:float|double)$|undefined1? \[16\]$/.test(type);
const isInteger = (type: string): boolean => !/\b(?:float|double|void)$|\*$/.test(type);

/**
 * A wrapper for the test to call, if the candidate's prototype would otherwise use the wrong registers.
 *
 * Ghidra may give an integer type to a float that arrives or leaves in a vector register. If the candidate has kept
 * that type, the wrapper moves the bits across, and returns the result in both RAX and XMM0. It also widens a narrow
 * result such as `bool`: gcc leaves the upper bits of RAX undefined, and the caller may read them.
 */
export function registerAdapter(
  own: CFunction,
  ghidra: CFunction,
  variables: readonly Storage[],
  usesFloats: boolean,
): CompilableCode | undefined {
  const registers = ghidra.parameters.map(({ name }) => variables.find((each) => each.name === name)?.register);
  const vectors = registers.map((register) => /^[XY]MM([0-7])/.exec(register ?? "")?.[1]);
  const kept = own.parameters.length === vectors.length;
  const lacksFloats = own.parameters.filter(({ type }) => isFloating(type)).length < vectors.filter(Boolean).length;
  const moved = own.parameters.map(({ type }, at) =>
    kept && lacksFloats && isInteger(type) && !isFloating(type) ? vectors[at] : undefined,
  );
  const untyped = /^(?:undefined|u?long|uint)/.test(ghidra.returnType) && isInteger(own.returnType);
  const returnsBits = untyped && (usesFloats || vectors.some(Boolean));
  const isNarrow = NARROW.test(own.returnType);
  const integers = own.parameters.filter(({ type }) => !isFloating(type)).length;
  if ((!returnsBits && !isNarrow && !moved.some(Boolean)) || integers > INTEGER_REGISTERS) return undefined;

  let [integer, float] = [0, 0];
  const passed = own.parameters.map(({ type }, at) => {
    if (moved[at]) return `mf_copy_bits(long, x${moved[at]})`;
    return isFloating(type) ? `x${(moved.some(Boolean) && vectors[at]) || float++}` : `r${integer++}`;
  });
  const parameters = [
    ...range(INTEGER_REGISTERS).map((at) => `long r${at}`),
    ...range(FLOAT_REGISTERS).map((at) => `double x${at}`),
  ];
  const code = `struct mf_both { long rax; double xmm0; } (*const mf_adapted)() = (void *)${own.name};
struct mf_both ${ADAPTER}(${parameters.join(", ")}) {
  struct mf_both both = mf_adapted(${passed.join(", ")});
  ${isNarrow ? `both.rax = mf_copy_bits(${own.returnType}, both.rax);` : ""}
  ${returnsBits ? "both.xmm0 = mf_copy_bits(double, both.rax);" : ""}
  return both;
}`;
  return { entry: ADAPTER, code };
}
