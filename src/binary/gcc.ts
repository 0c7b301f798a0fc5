import { present } from "../base/collections.js";
import { InputError, ToolError } from "../base/errors.js";
import { MEBIBYTE } from "../base/text.js";
import type { GccLevel } from "../base/vocabulary.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { firstLineOf } from "./programs.js";

/** Distributions give gcc different defaults. Each is set here, so that one gcc version gives the same code everywhere. */
export const COMPILE_FLAGS = [
  "-std=gnu17",
  "-march=x86-64",
  "-mtune=generic",
  "-fPIE",
  "-fasynchronous-unwind-tables",
  "-fstack-protector-strong",
  "-fno-stack-clash-protection",
  "-fcf-protection=none",
  "-U_FORTIFY_SOURCE",
  // Otherwise an assert would put the function's real name into the binary, and from there into a prompt.
  ...["__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"].map((name) => `-D${name}="function"`),
  "-w",
];
export const LINK_FLAGS = ["-pie", "-Wl,-z,relro,-z,lazy,--as-needed,--build-id=none,--hash-style=gnu", "-lm"];

/** The name under which the target unit is compiled, whatever the item is called. */
const TARGET_FILE = "target.c";
const DEBUG_FLAGS = "-gdwarf-4 -gno-variable-location-views -gz=none";
const MOST_BINARY_BYTES = 16 * MEBIBYTE;

export interface Binary {
  level: GccLevel;
  /** With symbols and debug information. */
  unstripped: Buffer;
  stripped: Buffer;
}

export async function compilerVersions(): Promise<{ gcc: string; binutils: string }> {
  const [gcc, machine, binutils] = await Promise.all([
    firstLineOf("gcc", "--version"),
    firstLineOf("gcc", "-dumpmachine"),
    firstLineOf("strip", "--version"),
  ]);
  if (!gcc || !binutils) throw new ToolError("gcc or strip is missing. On Debian or Ubuntu: apt install gcc");
  if (!/^x86_64-.*linux/.test(machine ?? "")) {
    throw new ToolError(`Building a corpus needs a gcc for x86-64 Linux, and this one is for ${machine}.`);
  }
  return { gcc, binutils: binutils.replace("GNU strip ", "") };
}

const quoted = (flags: string[]): string => flags.map((flag) => `'${flag}'`).join(" ");

/** Links the target unit, at each level, with the self-test at -O0. `path` names the item in messages. */
export async function compileItem(
  sandbox: Sandbox,
  units: { targetUnit: string; testUnit: string },
  levels: readonly GccLevel[],
  path: string,
): Promise<Binary[]> {
  // -fpermissive changes no code. Without it gcc 14 rejects what earlier releases only warn of, even under -w.
  const gcc = `gcc -pipe -fpermissive ${quoted(COMPILE_FLAGS)}`;
  const script = [
    "export SOURCE_DATE_EPOCH=0",
    `${gcc} -c test.c`,
    ...levels.flatMap((level) => [
      `${gcc} ${DEBUG_FLAGS} -${level} ${TARGET_FILE} test.o ${quoted(LINK_FLAGS)} -o ${level}`,
      `strip ${level} -o ${level}.stripped`,
    ]),
  ];
  const { ending, stderr, files } = await sandbox.run({
    kind: "tool",
    argv: ["/bin/sh", "-ec", script.join("\n")],
    files: { [TARGET_FILE]: units.targetUnit, "test.c": units.testUnit },
    wanted: levels.flatMap((level) => [level, `${level}.stripped`]),
    limits: { fileBytes: MOST_BINARY_BYTES },
  });
  if (ending.kind !== "exit" || ending.code !== 0) {
    const complaint = stderr
      .toString()
      .split("\n")
      .find((line) => /error|undefined reference|multiple definition/.test(line));
    const cause = complaint?.replace(/^\S*\b(target|test)\.c:(?=(\d)?)/, (_, __, line) => (line ? "line " : ""));
    throw new InputError(`${path} does not build: ${cause ?? `gcc ran out of time, memory or room (${ending.kind}).`}`);
  }
  return levels.map((level, at) => ({
    level,
    unstripped: present(files[2 * at]),
    stripped: present(files[2 * at + 1]),
  }));
}
