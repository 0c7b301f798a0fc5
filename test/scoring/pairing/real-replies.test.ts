import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { range } from "../../../src/base/collections.js";
import { diceOf } from "../../../src/base/dice.js";
import { seededRandom } from "../../../src/base/random.js";
import { readReply } from "../../../src/c/reply/reply.js";
import { loadEvidence } from "../../../src/run/evidence/load-evidence.js";
import { pairNames } from "../../../src/scoring/pairing/pair.js";

/*
 * The labels are model-written, from the two texts alone and before any pairing was seen. Each gives the reply's variable
 * that does a source variable's job, or null. The replies are a seeded draw from those in runs/ that renamed a local.
 */
const { runs } = await loadEvidence(".");

function measured(file, kind) {
  const counts = { right: 0, paired: 0, labelled: 0 };
  for (const { run: name, names, ...cell } of JSON.parse(readFileSync(`test/fixtures/${file}.json`, "utf8"))) {
    const run = runs.find((each) => each.name === name);
    const { input, reply } = run.calls.find((call) =>
      Object.entries(cell).every(([key, value]) => call[key] === value),
    );
    const item = run.tiers.flatMap(({ items }) => items).find(({ id }) => id === cell.item);
    for (const slot of pairNames("site", { ...cell, item, input, reply: readReply(reply.text, { input }) })) {
      const variable = item.variables[slot.variable];
      if (variable.kind !== kind) continue;
      counts.paired += Number(slot.name !== null);
      counts.labelled += Number(names[variable.name] !== null);
      counts.right += Number(slot.name !== null && slot.name === names[variable.name]);
    }
  }
  return { precision: counts.right / counts.paired, recall: counts.right / counts.labelled };
}

describe("site pairing on real replies", () => {
  it.each([
    ["labelled-replies", "local", 0.85, 0.8],
    ["labelled-replies", "parameter", 0.85, 0.85],
    ["labelled-replies-held-out", "local", 0.84, 0.8],
  ])("in %s, pairs each %s with a precision of %d and a recall of %d", (file, kind, precision, recall) => {
    expect(measured(file, kind).precision).toBeGreaterThanOrEqual(precision);
    expect(measured(file, kind).recall).toBeGreaterThanOrEqual(recall);
  });
});

describe("site pairing on 2,000 lines", () => {
  /** A function of look-alike statements, and a text of it that swaps operands and folds neighbours, as Ghidra does. */
  function longFunction(seed, constant) {
    const dice = diceOf(seededRandom(seed));
    const count = 200;
    const steps = range(1600).map(() => [
      ...range(3).map(() => dice.between(0, count - 1)),
      dice.pick(["+", "-", "^"]),
    ]);
    const body = (name, declare, statements) => `unsigned f(unsigned ${name("s")}) {
      ${range(count)
        .map((at) => `unsigned ${name(at)};`)
        .join("\n")}
      ${range(count).map(declare).join("\n")}
      ${statements.join("\n")}
      return ${name(0)}; }`;
    const [own, made] = [(at) => `name_${at}`, (at) => (at === "s" ? "param_1" : `uVar${at}`)];
    const source = body(
      own,
      (at) => `${own(at)} = name_s * ${at + constant};`,
      steps.map(([a, b, c, op]) => `${own(a)} = ${own(a)} + (${own(b)} ${op} ${own(c)});`),
    );
    const folded = steps.map(([a, b, c, op], at) =>
      at < 800 && at % 3 === 0 ? "" : `${made(a)} = (${made(c)} ${op} ${made(b)}) + ${made(a)};`,
    );
    const text = body(made, (at) => `${made(at)} = param_1 * 0x${(at + constant).toString(16)};`, folded);
    const sites = Object.fromEntries(range(count).map((at) => [made(at), at]));
    const variables = range(count).map((at) => ({ kind: "local", name: own(at) }));
    return { source, text, item: { variables, levels: { O0: { text, name: "f", sites } } } };
  }
  const { source, text, item } = longFunction(1, 3);
  const namesFor = (reply) =>
    pairNames("site", { item, level: "O0", input: text, reply: readReply(reply) }).map(({ name }) => name);

  it("finds every name of the source", () => {
    expect(namesFor(source)).toEqual(item.variables.map(({ name }) => name));
  });

  it("abstains on nearly all when the reply is another function", () => {
    expect(namesFor(longFunction(2, 1000).source).filter(Boolean).length).toBeLessThan(20);
  });
});
