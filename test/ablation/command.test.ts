import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { SUM } from "../c/samples.js";
import { memfloor, scratch } from "../memfloor.js";

function ablate(content, ...args) {
  const file = join(scratch(), "sum.c");
  writeFileSync(file, content);
  return memfloor(["ablate", file, ...args]);
}

it("prints the same text for the same seed, however the file was saved", async () => {
  const saved = `\uFEFF${SUM.replaceAll("\n", "\r\n")}`;
  const runs = [
    [SUM, "1"],
    [saved, "1"],
    [SUM, "2"],
  ].map(([text, seed]) => ablate(text, "--condition", "alpha", "--seed", seed, "--json"));
  const [clean, windows, other] = (await Promise.all(runs)).map(({ stdout }) => JSON.parse(stdout));
  expect(clean.survival).toBe(1);
  expect(windows).toEqual(clean);
  expect(other.text).not.toBe(clean.text);
});

it.each([
  [SUM, ["--condition", "shuffle"], "is not a condition"],
  [SUM, ["--condition", "alpha", "--seed", "1.5"], "whole number"],
  ["int f(void) {", ["--condition", "alpha"], "sum.c cannot be ablated: it holds no complete C function"],
])("exits 2 on bad input (case %#)", async (text, args, message) => {
  expect(await ablate(text, ...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
