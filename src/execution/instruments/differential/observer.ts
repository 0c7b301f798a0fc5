import { readFileSync } from "node:fs";
import { ToolError } from "../../../base/errors.js";
import { packagePath } from "../../../base/locations.js";
import { MEBIBYTE } from "../../../base/text.js";
import type { Ending, Sandbox } from "../../../sandbox/sandbox.js";
import { type MadeFile, makeFile } from "../../gcc/object-file.js";
import { type CallObservation, encodeInput, readObservations } from "./protocol.js";

export interface RunSettings {
  /** The basic blocks that one input may take, in an object that was built to count them. */
  steps: number;
  /** The side of each array on which a guard page lies. */
  guard: "before" | "after";
}

/** Builds a function, and shows what it does on each of a list of encoded inputs. */
export interface Observer {
  build(code: string, entry: string, flags: readonly string[]): Promise<MadeFile>;
  observe(object: Uint8Array, inputs: readonly string[], settings: RunSettings): Promise<CallObservation[]>;
}

export const COUNT_STEPS = "-fsanitize-coverage=trace-pc";
const LINK_FLAGS = [
  ...["-shared", "-nostartfiles", "-s", "-lm"],
  "-Wl,-Bsymbolic,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
];
const INPUTS_PER_PROCESS = 64;
/** The processor time is for a loop inside the C library, where no steps are counted. */
const LIMITS = { cpuMs: 2000, wallMs: 20_000, fileBytes: 4 * MEBIBYTE, outputBytes: 4 * MEBIBYTE };

function failureOf(ending: Ending): CallObservation {
  const endless = ending.kind === "signal" ? ending.signal === "SIGALRM" : ending.kind !== "exit";
  return { status: endless ? "hung" : "crashed" };
}

export async function openObserver(sandbox: Sandbox): Promise<Observer> {
  const gcc = (text: string, flags: readonly string[]): Promise<MadeFile> =>
    makeFile(sandbox, ["gcc", "unit.c", ...flags, "-o", "made"], { "unit.c": text });
  const source = readFileSync(packagePath("assets", "harness", "driver.c"), "utf8");
  const driver = await gcc(source, ["-std=gnu17", "-O1", "-w", "-s", "-rdynamic", "-ldl"]);
  if (driver.error !== undefined) {
    throw new ToolError(`Differential execution needs a gcc for x86-64, and this one says: ${driver.error}`);
  }

  const observer: Observer = {
    build(code, entry, flags) {
      const exported = `${code}\nextern __typeof__(${entry}) ${entry};\nvoid *mf_entry = ${entry};\n`;
      return gcc(exported, [...flags, "-w", "-pipe", "-fPIC", ...LINK_FLAGS]);
    },

    async observe(object, inputs, { steps, guard }) {
      const observations: CallObservation[] = [];
      while (observations.length < inputs.length) {
        const next = inputs.slice(observations.length, observations.length + INPUTS_PER_PROCESS);
        const files = { driver: driver.bytes, "object.so": object, inputs: next.join("") };
        const argv = ["./driver", String(steps), guard];
        const { report, ending } = await sandbox.run({ kind: "program", argv, files, limits: LIMITS });
        const seen = readObservations(report.toString()).slice(0, next.length);
        if (seen[0]?.status === "unlinked") return inputs.map(() => ({ status: "unlinked" }));
        // An earlier input may have damaged the process. So the input on which it died runs again, first in a new one.
        observations.push(...(seen.length > 0 ? seen : [failureOf(ending)]));
      }
      return observations;
    },
  };

  // Try the driver once. If it cannot run here, every item would otherwise seem to have no valid input.
  const idle = await observer.build("void idle(void) {}", "idle", [COUNT_STEPS]);
  const input = encodeInput({ result: null, parameters: [] }, []);
  const [seen] =
    idle.error === undefined ? await observer.observe(idle.bytes, [input], { steps: 9, guard: "after" }) : [];
  if (seen?.status === "returned") return observer;
  throw new ToolError(
    `Differential execution does not work here (${idle.error ?? seen?.status}). Run \`memfloor doctor\`.`,
  );
}
