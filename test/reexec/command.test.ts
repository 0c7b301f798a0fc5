import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { reexec } from "../../src/reexec/reexec.js";
import { memfloor } from "../memfloor.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";
import { evalRow, folderWith, RIGHT, WRONG } from "./rows.js";

const SET = { testset_path: "set.json" };
/** Ten tasks at two levels. Seven pass at O0, and three at O2. */
const RECORDS = Array.from({ length: 10 }, (_, task_id) => [
  evalRow({ task_id, type: "O0", output: task_id < 7 ? RIGHT : WRONG }),
  evalRow({ task_id, type: "O2", output: task_id < 3 ? RIGHT : "" }),
]).flat();

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(await withoutSandbox())("memfloor reexec", () => {
  it("prints upstream's lines first, then intervals and upstream's rates", async () => {
    const { stdout } = await memfloor(["reexec", "--testset_path", "set.json"], { cwd: folderWith(RECORDS) });
    expect(stdout.split("\n").slice(0, 2)).toEqual([
      "Optimization O0: Compile Rate: 1.0000, Run Rate: 0.7000",
      "Optimization O2: Compile Rate: 0.3000, Run Rate: 0.3000",
    ]);
    // Wilson's interval of 3 in 10, and upstream's count of empty replies as compiled.
    expect(stdout).toMatch(/^O2 .* 0\.3000 \[0\.1078, 0\.6032\] +0\.3000 +1\.0000 +0\.3000$/m);
  });

  it("prints rows in input order as JSON, and records --upstream and --no-sandbox", async () => {
    const flags = ["reexec", "--json", "--upstream", "--no-sandbox", "--testset_path", "set.json"];
    const json = JSON.parse((await memfloor(flags, { cwd: folderWith(RECORDS.slice(-2).toReversed()) })).stdout);
    expect(json).toMatchObject({
      rules: "upstream",
      sandboxed: false,
      rows: [
        { task_id: 9, type: "O2", compiled: true, passed: false, outcome: "link-error" },
        { task_id: 9, type: "O0", compiled: true, passed: false, outcome: "wrong-answer" },
      ],
    });
  });

  it("merges shards into the result of the whole, and refuses parts that are missing, doubled or foreign", async () => {
    const cwd = folderWith(RECORDS);
    const part = async (shard, flags) =>
      (await reexec({ ...SET, shard, output_path: "r.json", ...flags }, { cwd })).saved;
    const parts = [await part("3/3"), await part("1/3"), await part("2/3")];
    expect((await reexec({ merge: parts }, { cwd })).result).toEqual((await reexec(SET, { cwd })).result);
    await expect(reexec({ merge: parts.slice(1) }, { cwd })).rejects.toThrow(/14 of 20 rows/);
    await expect(reexec({ merge: [...parts, parts[0]] }, { cwd })).rejects.toThrow(/same row/);
    await part("3/3", { upstream: true });
    await expect(reexec({ merge: parts }, { cwd })).rejects.toThrow(/differ/);
  });

  it("replaces its own output, and no other file", async () => {
    const cwd = folderWith(RECORDS.slice(0, 1));
    writeFileSync(join(cwd, "notes.txt"), "mine");
    for (const output_path of ["set.json", "notes.txt", "."]) {
      await expect(reexec({ ...SET, output_path }, { cwd })).rejects.toThrow(/left as it is/);
    }
    expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("mine");
    await reexec({ ...SET, output_path: "r.json" }, { cwd });
    await reexec({ ...SET, output_path: "r.json", upstream: true }, { cwd });
    const [record] = JSON.parse(readFileSync(join(cwd, "r.json"), "utf8"));
    expect(record).toMatchObject({ ...RECORDS[0], memfloor: { format: 1, score: { rules: "upstream" } } });
  });

  it("takes a missing compiler as its own error", async () => {
    const cwd = folderWith(RECORDS);
    vi.stubEnv("PATH", cwd);
    await expect(reexec(SET, { cwd })).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringMatching(/gcc is not/),
    });
  });
});

describe("reexec's refusals", () => {
  it.each([
    [[evalRow()], SET, /row 1 has no "output".*--model_path/],
    [[evalRow()], { ...SET, candidate: "ghidra" }, /no text in "ghidra".*input_asm_prompt/],
    [[evalRow({ c_test: "", output: "" })], SET, /has no test/],
    [RECORDS, { ...SET, shard: "0/4" }, /--shard.*from 1 to N/],
    [RECORDS, { ...SET, shard: "1/11" }, /10 tasks cannot fill 11 shards/],
    [RECORDS, { ...SET, repeat: "many" }, /--repeat/],
    [RECORDS, { ...SET, merge: ["set.json"] }, /--merge/],
    [RECORDS, {}, /--testset_path/],
  ])("names the cause of bad usage (%#)", async (records, options, message) => {
    const refusal = { exitCode: 2, message: expect.stringMatching(message) };
    await expect(reexec(options, { cwd: folderWith(records) })).rejects.toMatchObject(refusal);
  });
});
