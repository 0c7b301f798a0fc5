import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { ToolError } from "../base/errors.js";
import { MEBIBYTE } from "../base/text.js";
import type { AddressRange } from "./dwarf/lists.js";
import { toolOptions } from "./programs.js";

const MOST_OUTPUT = 500 * MEBIBYTE;
/** A branch's target, as in `call 1030 <strlen@plt>`. */
const TARGET = /\b([0-9a-f]+) <(.*)>$/;

/**
 * Disassembles an x86-64 binary with objdump, and makes the function that gives one function's text. That text is in
 * the form that LLM4Decompile's models read: `<func0>:`, then one instruction on each line. It has no name of the
 * binary's but those of the imports that `isStandard` accepts.
 */
export async function disassemble(
  binary: Buffer,
  isStandard: (name: string) => boolean,
): Promise<(code: AddressRange) => string> {
  const folder = mkdtempSync(join(tmpdir(), "memfloor-objdump-"));
  const path = join(folder, "binary");
  writeFileSync(path, binary);
  const args = ["--disassemble", "--disassemble-zeroes", "--no-show-raw-insn", "--wide", path];
  const { failed, stdout, stderr } = await execa("objdump", args, {
    ...toolOptions(),
    maxBuffer: MOST_OUTPUT,
    reject: false,
  });
  rmSync(folder, { recursive: true });
  if (failed) {
    throw new ToolError(
      `objdump ${stderr ? `failed: ${stderr.split("\n")[0]}` : "is missing. On Debian or Ubuntu: apt install binutils"}`,
    );
  }
  const lines = Array.from(stdout.matchAll(/^ *([0-9a-f]+):\t([^#\n]*)/gm), ([, address, text = ""]) => ({
    address: Number(`0x${address}`),
    text: text.trim(),
  }));
  const indexes = new Map(lines.map(({ address }, index) => [address, index]));
  return ({ from, to }) => {
    const labelOf = (address: number, label: string): string => {
      if (from <= address && address < to)
        return address === from ? "func0" : `func0+0x${(address - from).toString(16)}`;
      return label.endsWith("@plt") && isStandard(label.slice(0, -4))
        ? label
        : `FUN_${address.toString(16).padStart(8, "0")}`;
    };
    let text = "<func0>:\n";
    for (let at = indexes.get(from) ?? lines.length, line = lines[at]; line && line.address < to; line = lines[++at]) {
      text += `${line.text.replace(TARGET, (_, hex, label) => `${hex} <${labelOf(Number(`0x${hex}`), label)}>`)}\n`;
    }
    return text;
  };
}
