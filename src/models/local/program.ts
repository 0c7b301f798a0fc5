import { stripVTControlCharacters } from "node:util";
import { ToolError } from "../../base/errors.js";
import { onPath } from "../../base/on-path.js";
import { excerpt } from "../attempt.js";
import { type Tethered, tailOf, tether } from "../tethered.js";

const LLAMA_CPP = "Install llama.cpp, for example with: micromamba install -c conda-forge llama.cpp";

const INSTALL = {
  "llama-server": LLAMA_CPP,
  "llama-quantize": LLAMA_CPP,
  vllm: "Install it with: pip install vllm",
  "text-generation-launcher": "Install Text Generation Inference, or run its container and use provider: tgi.",
};

export type ProgramName = keyof typeof INSTALL;

export function requireProgram(name: ProgramName): string {
  const path = onPath(name);
  if (!path) throw new ToolError(`${name} is not on PATH. ${INSTALL[name]}`);
  return path;
}

export interface Running extends Tethered {
  /** The end of what the program has printed, as indented lines. */
  lastOutput(): string;
}

export function startProgram(argv: readonly string[], options: Parameters<typeof tether>[1]): Running {
  const program = tether(argv, options);
  program.stdin.end();
  const tail = tailOf([program.stdout, program.stderr], 4000);
  const lastOutput = (): string =>
    stripVTControlCharacters(tail())
      .split("\n")
      .filter((line) => line.trim())
      .slice(-12)
      .map((line) => `  ${excerpt(line)}`)
      .join("\n");
  return { ...program, lastOutput };
}
