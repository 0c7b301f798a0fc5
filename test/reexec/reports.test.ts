import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ratesText } from "../../src/cli/text/rates.js";
import { reexec } from "../../src/reexec/reexec.js";
import { findProgram } from "../../src/sandbox/toolchain.js";
import { missing } from "../outside.js";
import { withoutSandbox } from "../sandbox/without-sandbox.js";
import { benchRow, evalRow, folderWith, RIGHT, WRONG } from "./rows.js";

const SET = { testset_path: "set.json" };

describe.skipIf(await withoutSandbox())("reexec's reports", () => {
  it("joins bare outputs by task and level, and gives pass@k and edit similarity", async () => {
    const cwd = folderWith([evalRow({ c_func: RIGHT }), evalRow({ c_func: RIGHT, type: "O2" })]);
    const bare = [WRONG, RIGHT, WRONG, WRONG].map((output) => ({ task_id: "0", opt: "O2", output }));
    writeFileSync(join(cwd, "bare.json"), JSON.stringify(bare));
    const { result } = await reexec({ ...SET, outputs: "bare.json" }, { cwd });
    expect(result.rows.map(({ outcome }) => outcome)).toEqual(["no-code", "wrong-answer"]);
    expect(result.levels.O2.pass_at_k).toEqual({ 1: 0.25, 2: 0.5, 3: 0.75, 4: 1 });
    expect(result.overall[0].pass_at_k[4]).toBe(0.5);
    // Three of the four differ from the source in one character.
    expect(result.levels.O2.edit_similarity).toBeCloseTo(1 - 0.75 / RIGHT.length, 12);
  });

  it.skipIf(missing("g++", findProgram("g++")))(
    "prints decompile-bench's pooled lines under upstream's rules",
    async () => {
      const right = benchRow().func;
      const cwd = folderWith([
        benchRow({ output: right }),
        benchRow({ output: "" }),
        benchRow({ language: "cpp", output: right }),
      ]);
      expect(ratesText((await reexec({ ...SET, upstream: true }, { cwd })).result)).toMatch(/^O0: 66\.67$/m);
    },
  );

  it("compares fields and saved files alike, by McNemar's test, and only under the same rules", async () => {
    const rows = [0, 1, 2, 3, 4, 5].map((task_id) =>
      evalRow({ task_id, c_func: `// ${task_id}\n${RIGHT}`, a: task_id === 0 ? RIGHT : WRONG, b: RIGHT }),
    );
    const cwd = folderWith(rows);
    const { comparison } = await reexec({ ...SET, candidate: ["a", "b"] }, { cwd });
    expect(comparison.slice(0, 2)).toMatchObject([
      { measure: "run_rate", level: "O0", system: "a", value: 1 / 6 },
      { system: "b", value: 1, versus: { difference: 5 / 6, test: "mcnemar", p: 2 / 32 } },
    ]);
    for (const field of ["a", "b"]) await reexec({ ...SET, candidate: field, output_path: `${field}.json` }, { cwd });
    expect((await reexec({ compare: ["a.json", "b.json"] }, { cwd })).comparison).toEqual(comparison);

    await reexec({ ...SET, candidate: "b", upstream: true, output_path: "c.json" }, { cwd });
    await expect(reexec({ compare: ["a.json", "c.json"] }, { cwd })).rejects.toThrow("default rules");
  });
});
