import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { CONDITIONS, CONTRASTS } from "../../src/ablation/catalog.js";

test("the built-in conditions and contrasts come first, in the order of NUMBERS.md", () => {
  expect(CONDITIONS.slice(0, 7).join(" ")).toBe("intact alpha scrambled scrambled-typed opaque operations signature");
  expect(Object.entries(CONTRASTS).slice(0, 7)).toEqual([
    ["type-prefixes", ["intact", "alpha"]],
    ["dataflow", ["alpha", "scrambled"]],
    ["both", ["intact", "scrambled"]],
    ["within-class", ["intact", "scrambled-typed"]],
    ["prefix-removal", ["intact", "opaque"]],
    ["operations", ["intact", "operations"]],
    ["statements", ["intact", "signature"]],
  ]);
});

test.each(["ablation/catalog.ts", "workflow/inspect/status.ts"])("%s does not start the C parser", (entry) => {
  const { metafile } = buildSync({
    entryPoints: [`src/${entry}`],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
  });
  const loaded = new Set([`src/${entry}`]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === "import-statement") loaded.add(path);
  }
  expect(loaded).toContain("src/base/collections.ts");
  expect(loaded).not.toContain("src/c/parser.ts");
});
