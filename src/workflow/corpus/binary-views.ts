import { readWhole } from "../../ablation/whole.js";
import { messageOf, ToolError, unlessBadInput } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { disassemble } from "../../binary/disassemble.js";
import type { DebugFunction } from "../../binary/dwarf/functions.js";
import { codeOf } from "../../binary/dwarf/lists.js";
import { type OpenBinary, readingDamaged } from "../../binary/open.js";
import { hideNamesInNumbers } from "../../c/text-in-literals.js";
import { assemblyView } from "../../corpus/assembly-view.js";
import type { BinaryFunction, LeftOut } from "../../corpus/binary/functions.js";
import { projectNamesOf } from "../../corpus/binary/hide-names.js";
import { type FunctionTruth, textCleaner, truthReader } from "../../corpus/binary/item.js";
import type { UntestedView } from "../../corpus/store/untested.js";
import type { FunctionResponse } from "../../decompilers/ghidra/driver/protocol.js";

export interface FunctionViews extends Pick<FunctionTruth, "variables"> {
  decompiled: UntestedView;
  assembly?: UntestedView;
}

export type ReasonLeftOut = Omit<LeftOut, "function">;

/** Makes the function that turns Ghidra's answer for a function into that function's views, or says why it cannot. */
export async function viewMaker(
  binary: OpenBinary,
  functions: readonly DebugFunction[],
  maxLength: number,
  progress: Progress,
): Promise<(fn: BinaryFunction, response: FunctionResponse, base: number) => FunctionViews | ReasonLeftOut> {
  const fromDebugInfo = <T>(read: () => T): T => readingDamaged(binary.debugFile.path, read);
  const project = fromDebugInfo(() => projectNamesOf(binary));
  const clean = textCleaner(project, functions);
  const truthOf = fromDebugInfo(() => truthReader(binary));
  const assemblyOf =
    binary.machine === "x86-64"
      ? await disassemble(binary.bytes, (name) => project.standard.has(name)).catch((error: unknown) => {
          if (!(error instanceof ToolError)) throw error;
          progress.notice(`These items get no assembly view: ${messageOf(error)}`);
        })
      : undefined;

  const texts = new Map<number, string | ReasonLeftOut>();
  const textAt = (address: number, printed: string): string | ReasonLeftOut => {
    if (printed.length > maxLength) return { reason: "too-large", detail: `${printed.length} characters` };
    const faults: string[] = [];
    const read = (): string =>
      readWhole(
        fromDebugInfo(() => clean(address, printed)),
        "Its text",
        "ghidra",
      ).text;
    const text = texts.get(address) ?? unlessBadInput(read, faults) ?? { reason: "failed", detail: faults[0] };
    texts.set(address, text);
    return text;
  };

  return (fn, response, base) => {
    if ("error" in response) return { reason: "failed", detail: response.error.trim() };
    if ("thunk" in response) return { reason: "stub" };
    const text = textAt(fn.address, response.function.text);
    if (typeof text !== "string") return text;
    const faults: string[] = [];
    const truth = unlessBadInput(() => fromDebugInfo(() => truthOf(fn, response, base)), faults);
    if (!truth) return { reason: "failed", detail: faults[0] };
    const callees = response.callees.flatMap(({ name, address, text: printed }) => {
      const callee = textAt(address - base, printed);
      return typeof callee === "string" ? { name, text: callee } : [];
    });
    const [code] = codeOf(fn.code);
    return {
      variables: truth.variables,
      decompiled: { text, name: response.function.name, sites: truth.sites, callees },
      assembly: assemblyOf && code ? assemblyView(hideNamesInNumbers(assemblyOf(code), project.symbols)) : undefined,
    };
  };
}
