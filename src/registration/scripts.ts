// A `command` refiner, judge or instrument is whatever its script says, so a record covers the script too.
import { lstatSync, readFileSync, statSync } from "node:fs";
import { extname, isAbsolute, relative, resolve, sep } from "node:path";
import { unique } from "../base/collections.js";
import { InputError, Refusal } from "../base/errors.js";
import { MEBIBYTE } from "../base/text.js";
import type { Plan, RunSpec } from "../plan/schema.js";
import { type Digests, differences, digestsOf, listDifferences } from "./manifest.js";
import type { RegistrationRecord } from "./record.js";

const SCRIPT_EXTENSION = /^\.(py|(ba|z)?sh|[cm]?[jt]s|rb|pl|r|lua|jl|awk|sed|php|jar|java|go|ps1)$/i;
const LARGEST_BYTES = 256 * MEBIBYTE;

interface Command {
  command: string[];
  /** Further files that the plan says it depends on. */
  files?: string[];
}

/** The commands that a run starts, each under its place in the plan, such as `refiners.mine`. */
export function commandsOf(plan: Plan, run: RunSpec): Map<string, Command> {
  const named = (part: "refiners" | "judges" | "instruments", names: string[]): [string, Command][] =>
    names.flatMap((name) => {
      const spec = plan[part][name];
      return spec && "command" in spec ? [[`${part}.${name}`, spec]] : [];
    });
  if (run.kind === "refine") return new Map(named("refiners", run.refiners));
  return new Map(run.kind === "judge" ? named("judges", [run.judge]) : named("instruments", run.instruments));
}

/** A path from the study's folder if it lies inside, and else as the plan gives it. */
function spelling(root: string, path: string): string {
  const inside = relative(root, resolve(root, path)).split(sep).join("/");
  return isOutside(inside) ? path : inside;
}

const isOutside = (path: string): boolean => path.startsWith("../") || isAbsolute(path);

/**
 * The programs that a command names: `refine.py` in `python3 -u refine.py` or in `sh -c "python3 refine.py | head"`,
 * `./refine`, or `pkg/main.py` in `python3 -m pkg.main`. Other files that it names may be its output or its keys.
 */
export function readScripts(root: string, { command, files = [] }: Command): Map<string, Buffer> {
  const fits = (path: string): boolean => {
    try {
      const stats = statSync(resolve(root, path));
      return stats.isFile() && stats.size <= LARGEST_BYTES;
    } catch {
      return false;
    }
  };
  const isScript = (word: string): boolean => {
    if (!fits(word)) return false;
    if (SCRIPT_EXTENSION.test(extname(word))) return true;
    // An installed program, such as /usr/bin/python3 or a virtual environment's link to it, is not the study's own.
    if (isOutside(spelling(root, word)) || lstatSync(resolve(root, word)).isSymbolicLink()) return false;
    const isRun = word === command[0] || (word === command[1] && /^[^.]+$/.test(word));
    return isRun || (statSync(resolve(root, word)).mode & 0o100) !== 0;
  };
  const absent = files.find((path) => !fits(path));
  if (absent) throw new InputError(`${absent} is in a command's "files", but is no file of at most 256 MiB.`);
  const words = command.flatMap((word) => word.split(/[\s"'=;|&()<>]+/));
  const modules = words.filter((_, at) => words[at - 1] === "-m").map((name) => name.replaceAll(".", "/"));
  const named = unique([...command, ...words, ...modules.flatMap((name) => [`${name}.py`, `${name}/__main__.py`])]);
  const paths = [...named.filter(isScript), ...files];
  return new Map(paths.map((path) => [spelling(root, path), readFileSync(resolve(root, path))]));
}

/** Text inside the study is committed with the record. A compiled program or an outside file is known by digest only. */
export const isCommittedScript = (path: string, content: Buffer): boolean => !isOutside(path) && !content.includes(0);

/**
 * Refuses unless a run's scripts are the registered ones, and returns a function that does so again. That function
 * reads no file that has not been touched, so it is cheap enough for every call.
 */
export function watchScripts(root: string, { plan, scripts }: RegistrationRecord, run: RunSpec): () => void {
  const watchers = [...commandsOf(plan, run)].map(([owner, command]) => {
    const read = (): Digests => digestsOf(readScripts(root, command));
    // A record of 0.1.0 covers no script. Then it must at least stay the same while this process runs.
    const expected = scripts ? (scripts[owner] ?? {}) : read();
    let checkedAt: string | undefined;
    return (): void => {
      const stats = Object.keys(expected).map((path) => statSync(resolve(root, path), { throwIfNoEntry: false }));
      const stamp = JSON.stringify(stats.map((file) => [file?.ino, file?.size, file?.ctimeMs]));
      if (stamp === checkedAt) return;
      const changes = differences(expected, read());
      if (changes.length > 0) {
        throw new Refusal(
          `${owner} is no longer the program that was registered:\n${listDifferences(changes)}\n` +
            'Undo that, or register it with: memfloor amend --reason "<why>"',
        );
      }
      checkedAt = stamp;
    };
  });
  const check = (): void => {
    for (const watcher of watchers) watcher();
  };
  check();
  return check;
}
