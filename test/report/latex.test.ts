import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { renderReport } from "../../src/report/render.js";
import { scratch } from "../memfloor.js";
import { missing } from "../outside.js";
import { HOSTILE, syntheticMap, withValues } from "./synthetic.js";

const found = !execaSync("pdflatex", ["--version"], { reject: false }).failed;
const KEY = "contrast/floor/my_model-1.5/T1/both/site/cosine/estimate";

describe.skipIf(missing("pdflatex", found))("a manuscript", () => {
  const folder = scratch();
  let tables;

  beforeAll(async () => {
    const map = syntheticMap({ refiners: ["my_model-1.5"], text: HOSTILE });
    const { files } = await renderReport(withValues(map, { [KEY]: 0.012345 }));
    const sources = [...files].filter(([path]) => path.endsWith(".tex"));
    mkdirSync(join(folder, "tables"));
    for (const [path, content] of sources) writeFileSync(join(folder, path), content);
    tables = sources.map(([path]) => path).filter((path) => path.startsWith("tables/"));
  });

  function build(body) {
    const preamble = String.raw`\documentclass{article}\usepackage{booktabs,graphicx}\input{numbers}`;
    writeFileSync(join(folder, "paper.tex"), `${preamble}\\begin{document}\n${body}\n\\end{document}\n`);
    return execa("pdflatex", ["-interaction=nonstopmode", "-draftmode", "paper.tex"], { cwd: folder, reject: false });
  }

  test("cites a number by its key, also in a heading", async () => {
    const { exitCode, stdout } = await build(
      String.raw`\section{\memfloor{${KEY}}} \typeout{<\memfloorexact{${KEY}} \memfloorn{${KEY}}>}
      \sbox0{\memfloor{${KEY}}}\sbox2{+0.012}\ifdim\wd0=\wd2 \typeout{as wide as +0.012}\fi`,
    );
    expect(stdout).toContain("<0.012345 20>");
    expect(stdout).toContain("as wide as +0.012");
    expect(exitCode).toBe(0);
  });

  test.each(["memfloor", "memfloorexact", "memfloorn"])(
    "fails to build when \\%s cites an unknown key",
    async (macro) => {
      const { exitCode, stdout } = await build(`\\${macro}{no/such_key}`);
      expect(stdout).toContain("Unknown key 'no/such_key'");
      expect(exitCode).toBe(1);
    },
  );

  test("takes every table within its margins, whatever text a model wrote", async () => {
    const { exitCode, stdout } = await build(
      `\\memfloor{hypothesis/recovery/basis}\n${tables.map((path) => `\\input{${path}}`).join("\n")}`,
    );
    expect(tables).toHaveLength(16);
    expect(stdout).not.toMatch(/^!|Float too large|Overfull \\hbox \(\d\d/m);
    expect(exitCode).toBe(0);
  });
});
