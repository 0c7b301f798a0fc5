import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unique } from "../base/collections.js";
import { ToolError } from "../base/errors.js";
import { allOnPath } from "../base/on-path.js";

/** The real file behind a program on PATH. Compiler caches are passed over: they need the user's home. */
export function findProgram(name: string): string | undefined {
  return allOnPath(name)
    .map((path) => realpathSync(path))
    .find((path) => !/^(s?ccache|distcc)$/.test(basename(path)));
}

export function requireProgram(program: string, remedy: string): string {
  const path = findProgram(program);
  if (!path) throw new ToolError(`${program} is not on PATH. ${remedy}`);
  return path;
}

export const requireCompiler = (name: string): string =>
  requireProgram(name, `Install it, for example with \`sudo apt-get install ${name}\`.`);

const TOOLCHAIN_FOLDER = /^(bin|include|lib|lib32|lib64|libexec|\w+(-\w+)?-linux(-gnu)?)$/;
const SYSTEM_PATHS = ["/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];

/**
 * bubblewrap's arguments for a read-only view of the system's programs, headers and libraries, and of those of the
 * given tools. Not all of /usr: containers keep projects in /usr/src.
 */
export function toolchainView(tools: readonly string[]): string[] {
  const prefixes = unique(["/usr", "/usr/local", ...tools.map((tool) => dirname(dirname(tool)))]).filter(existsSync);
  const folders = prefixes.flatMap((prefix) =>
    readdirSync(prefix)
      .filter((name) => TOOLCHAIN_FOLDER.test(name))
      .map((name) => join(prefix, name)),
  );
  return unique([...folders, ...SYSTEM_PATHS])
    .filter(existsSync)
    .flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
    );
}
