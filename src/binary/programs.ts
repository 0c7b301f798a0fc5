import { execa } from "execa";
import { withoutSecrets } from "../base/environment.js";

/** Options for a program that memfloor trusts: it gets no API keys, and prints the English that we parse. */
export function toolOptions(): { env: Record<string, string | undefined>; extendEnv: false } {
  return { env: { ...withoutSecrets(), LC_ALL: "C.UTF-8" }, extendEnv: false };
}

/** The first line that a program prints, or undefined if it is missing or fails. */
export async function firstLineOf(program: string, ...args: string[]): Promise<string | undefined> {
  const { failed, stdout, stderr } = await execa(program, args, { ...toolOptions(), stdin: "ignore", reject: false });
  return failed ? undefined : (stdout || stderr).split("\n")[0];
}
