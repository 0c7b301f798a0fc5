import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeIfAbsent, writeWholeFolder } from "../../src/base/atomic-write.js";
import { scratch } from "../memfloor.js";

test("a folder is never written over one that holds files", () => {
  const parent = scratch();
  writeWholeFolder(join(parent, "tier"), { "a.c": "first" });
  expect(() => writeWholeFolder(join(parent, "tier"), { "a.c": "second" })).toThrow();
  expect(readFileSync(join(parent, "tier/a.c"), "utf8")).toBe("first");
  expect(readdirSync(parent)).toEqual(["tier"]);
});

test("a download that fails leaves nothing, and one that is there is not made again", async () => {
  const parent = scratch();
  const path = join(parent, "weights");
  const failing = async (draft) => {
    writeFileSync(draft, "half");
    throw new Error("cut off");
  };
  await expect(makeIfAbsent(path, failing)).rejects.toThrow("cut off");
  expect(readdirSync(parent)).toEqual([]);
  await makeIfAbsent(path, async (draft) => writeFileSync(draft, "whole"));
  expect(readFileSync(await makeIfAbsent(path, failing), "utf8")).toBe("whole");
});

test("what a killed process left long ago is removed, and a live one's work is not", () => {
  const parent = scratch();
  for (const name of [".staging-killed", ".staging-live"]) mkdirSync(join(parent, name));
  utimesSync(join(parent, ".staging-killed"), 0, 0);
  writeWholeFolder(join(parent, "tier"), {});
  expect(readdirSync(parent).sort()).toEqual([".staging-live", "tier"]);
});
