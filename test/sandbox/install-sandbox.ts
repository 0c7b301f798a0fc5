import { installSandbox } from "../../src/sandbox/setup.js";

const notice = (message) => process.stderr.write(`${message}\n`);

/** Runs once before the tests. */
export async function setup() {
  const { works, detail } = await installSandbox({ notice, advance() {} });
  if (!works) notice(detail);
}
