import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GCC_LEVELS } from "../../../src/base/vocabulary.js";
import { formatRecord } from "../../../src/corpus/store/record.js";
import { parseTier } from "../../../src/corpus/store/tier.js";
import { readTierFiles } from "../../../src/corpus/store/tier-files.js";
import { scratch } from "../../memfloor.js";
import { TWICE, write } from "../study.js";

const files = readTierFiles(".", "T1");
const changed = (path, change) => new Map(files).set(path, Buffer.from(change(files.get(path).toString())));

describe("the shipped corpus", () => {
  const items = ["T1", "T3"].flatMap((tier) => parseTier(tier, readTierFiles(".", tier), GCC_LEVELS));

  it("holds 225 decompilations, none of which names its item", () => {
    const texts = items.flatMap((item) => Object.values(item.levels).map(({ text }) => ({ item, text })));
    expect(texts).toHaveLength(225);
    expect(texts.filter(({ item, text }) => text.includes(item.target))).toEqual([]);
  });

  it("ties every parameter of every item to one of Ghidra's, at every level", () => {
    for (const { id, variables, levels } of items) {
      const parameters = [...variables.keys()].filter((at) => variables[at].kind === "parameter");
      for (const { sites } of Object.values(levels)) {
        expect(Object.values(sites), id).toEqual(expect.arrayContaining(parameters));
      }
    }
  });

  it("gives each variable its synonym", () => {
    expect(items.find(({ id }) => id === "clamp").variables[1]).toEqual({
      name: "min",
      kind: "parameter",
      synonym: "low",
    });
  });
});

describe("parsing a tier", () => {
  it("refuses a source that changed after it was built", () => {
    const edited = changed("gcd.c", (text) => `${text} `);
    expect(() => parseTier("T1", edited, ["O0"])).toThrow(/T1\/gcd\.c .*memfloor corpus build/);
  });

  it("refuses an edited text, at that level alone", () => {
    const edited = changed("decompiled/gcd.O3.c", (text) => text.replace("param_1", "a"));
    expect(() => parseTier("T1", edited, ["O3"])).toThrow(/gcd\.O3\.c .*memfloor corpus build/);
    expect(parseTier("T1", edited, ["O0"])).toHaveLength(25);
  });

  it("reads a source with CRLF and a byte-order mark as the clean one", () => {
    const saved = changed("gcd.c", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect(parseTier("T1", saved, ["O0"])).toEqual(parseTier("T1", files, ["O0"]));
  });

  it("names a format from a later release", () => {
    const later = changed("decompiled/gcd.json", (text) => text.replace('"format": 1', '"format": 3'));
    expect(() => parseTier("T1", later, ["O0"])).toThrow("has format 3");
  });
});

describe("reading a tier's files", () => {
  it("takes only the tier's own, and none from a tier that is absent", () => {
    const root = scratch();
    for (const path of ["b.c", "a.c", "a.c~", ".a.c", "notes.md", "decompiled/a.O0.c", "decompiled/gone.O0.c"]) {
      write(root, `corpus/mine/${path}`, TWICE);
    }
    expect([...readTierFiles(root, "mine").keys()]).toEqual(["a.c", "b.c", "decompiled/a.O0.c"]);
    expect(readTierFiles(root, "other").size).toBe(0);
  });

  it.each(["mine/a.c", "mine/decompiled", "linked"])("refuses a symbolic link at corpus/%s", (path) => {
    const root = scratch();
    write(root, "outside/decompiled/a.json", "{}");
    mkdirSync(join(root, "corpus/mine"), { recursive: true });
    symlinkSync(join(root, "outside"), join(root, "corpus", path));
    expect(() => readTierFiles(root, path.split("/")[0])).toThrow("symbolic link");
  });
});

it("writes any record as JSON that reads back the same", () => {
  const roundTrip = (value) => {
    expect(JSON.parse(formatRecord(value))).toEqual(JSON.parse(JSON.stringify(value)));
  };
  fc.assert(fc.property(fc.jsonValue(), roundTrip), { seed: 1 });
});
