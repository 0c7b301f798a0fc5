import { groupBy, unique } from "../base/collections.js";
import { MEBIBYTE } from "../base/text.js";
import type { Finished, Sandbox } from "../toolchain/sandbox.js";
import { BATCH_FLAGS, batchText, prefixOf, readBatchDiagnostics } from "./batch.js";
import { firstError, succeeded, withoutAdvice } from "./diagnosis.js";
import { readElf } from "./elf.js";
import { areNeutral, COMPILERS, pinnedFlags } from "./flags.js";
import { type Language, type Unit, unitText } from "./job.js";
import { memoized } from "./memoized.js";
import { type Module, moduleOf, modulesOf } from "./module.js";
import { type PlainCode, readPlain, standardInclude } from "./plain-unit.js";

const BATCH_UNITS = 160;
const LIMITS = { fileBytes: 64 * MEBIBYTE, outputBytes: 4 * MEBIBYTE };

type Failure = { error: string };
/** `module` is undefined for code that only the system's linker can link. */
export type Compiled = Failure | { error?: undefined; module: Module | undefined };
export type ObjectFile = Failure | { error?: undefined; bytes: Buffer };

export interface Compiler {
  /** Plain units that are asked for in the same turn of the event loop share gcc processes. */
  compile(unit: Unit): Promise<Compiled>;
  /** The unit's own object file, from a gcc process of its own. */
  compileAlone(unit: Unit): Promise<ObjectFile>;
}

interface Member {
  unit: Unit;
  plain: PlainCode;
  headers: string;
  settle(compiled: Promise<Compiled> | Compiled): void;
}

export const unitKey = ({ language, flags = [], headers = "", code }: Unit): string =>
  [language, flags.join(" "), headers.length, headers, code.trim()].join("\n");

/** The same text for units that include the same standard headers, in whatever order. */
function sharedHeaders({ headers = "" }: Unit, { includes }: PlainCode): string {
  const lines = headers.split("\n").filter((line) => line.trim());
  const standard = lines.flatMap((line) => standardInclude(line) ?? []);
  const allStandard = standard.length === lines.length;
  const names = unique(allStandard ? [...standard, ...includes] : includes).sort();
  return [allStandard ? "" : headers, ...names.map((name) => `#include <${name}.h>`)].join("\n");
}

export function createCompiler(sandbox: Sandbox): Compiler {
  function gcc(language: Language, flags: readonly string[], text: string): Promise<Finished> {
    const source = `unit.${language}`;
    const argv = [COMPILERS[language], ...pinnedFlags(language), ...flags, "-c", source, "-o", "unit.o"];
    return sandbox.run({ kind: "tool", argv, files: { [source]: text }, wanted: ["unit.o"], limits: LIMITS });
  }

  const compileAlone = memoized(unitKey, async (unit: Unit): Promise<ObjectFile> => {
    const finished = await gcc(unit.language, ["-w", "-fmax-errors=1", ...(unit.flags ?? [])], unitText(unit));
    const [bytes] = finished.files;
    return succeeded(finished) && bytes ? { bytes } : { error: firstError(finished) };
  });

  async function alone(unit: Unit): Promise<Compiled> {
    const file = await compileAlone(unit);
    if (file.error !== undefined) return file;
    const object = unit.language === "c" ? readElf(file.bytes) : undefined;
    return { module: object && moduleOf(object) };
  }

  async function compileBatch(members: readonly Member[]): Promise<void> {
    const [first] = members;
    if (!first) return;
    const flags = [...BATCH_FLAGS, ...(first.unit.flags ?? []).filter((flag) => flag !== "-w")];
    const text = batchText(
      first.headers,
      members.map(({ plain }) => plain),
    );
    const finished = await gcc("c", flags, text);
    const { failed, doubtful, readStack } = readBatchDiagnostics(finished.stderr.toString());
    const [bytes] = finished.files;

    if (finished.stderr.length < LIMITS.outputBytes && failed.size + doubtful.size > 0) {
      const rest = members.filter(({ unit, settle }, index) => {
        const error = failed.get(index);
        if (error !== undefined) settle({ error: withoutAdvice(error) });
        else if (doubtful.has(index)) settle(alone(unit));
        return error === undefined && !doubtful.has(index);
      });
      await compileBatch(rest);
    } else if (finished.stderr.length < LIMITS.outputBytes && succeeded(finished) && bytes) {
      const object = readElf(bytes);
      const moduleFor = object && modulesOf(object);
      for (const [index, { unit, settle }] of members.entries()) {
        const module = moduleFor?.(prefixOf(index));
        if (readStack.has(index)) settle({ module: undefined });
        else settle(module ? { module } : alone(unit));
      }
    } else if (members.length === 1) first.settle(alone(first.unit));
    else {
      // No unit is named, as when one of them exhausts the compiler.
      const half = members.length >> 1;
      await Promise.all([compileBatch(members.slice(0, half)), compileBatch(members.slice(half))]);
    }
  }

  const waiting: Member[] = [];
  function flush(): void {
    const groups = groupBy(waiting.splice(0), ({ unit, headers }) => `${unit.flags ?? ""}\n${headers}`);
    for (const group of [...groups.values()].sort((a, b) => b.length - a.length)) {
      const size = Math.ceil(group.length / Math.ceil(group.length / BATCH_UNITS));
      for (let at = 0; at < group.length; at += size) {
        const members = group.slice(at, at + size);
        const batch = compileBatch(members);
        batch.catch(() => {
          for (const { settle } of members) settle(batch as Promise<never>);
        });
      }
    }
  }

  const compile = memoized(unitKey, (unit: Unit): Promise<Compiled> => {
    const mayShare = unit.language === "c" && areNeutral(unit.flags) && process.arch === "x64";
    const plain = mayShare ? readPlain(unit.code) : undefined;
    if (!plain) return alone(unit);
    if (waiting.length === 0) setImmediate(flush);
    return new Promise((settle) => waiting.push({ unit, plain, headers: sharedHeaders(unit, plain), settle }));
  });

  return { compile, compileAlone };
}
