import { CONTRASTS } from "../../src/ablation/catalog.js";
import { seededRandom } from "../../src/base/random.js";
import { DIMENSIONS } from "../../src/base/vocabulary.js";
import { FAMILIES } from "../../src/numbers/keys.js";

const SMALL = {
  refiners: ["model", "dataflow"],
  tiers: ["T1", "T3"],
  levels: ["O0", "O3"],
  conditions: ["intact", "alpha", "scrambled"],
  text: "some words",
};

const code = (name) => `int FUN_1(int ${name})\n\n{\n  return ${name} + 1;\n}\n`;

function* places(names, dimensions) {
  const [name, ...rest] = names;
  if (!name) return yield [];
  for (const value of dimensions[name]) for (const tail of places(rest, dimensions)) yield [value, ...tail];
}

/** A map of made-up values with every key of every family, for a design of any shape. `dataflow` is a control. */
export function syntheticMap(shape = {}) {
  const { refiners, tiers, levels, conditions, text } = { ...SMALL, ...shape };
  const contrasts = Object.keys(CONTRASTS).filter((name) => CONTRASTS[name].every((one) => conditions.includes(one)));
  const usual = {
    run: ["floor"],
    refiner: refiners,
    arm: ["raw", ...refiners],
    tier: tiers,
    level: [...levels, "all"],
    condition: conditions,
    contrast: contrasts,
    pairing: ["site", "declaration"],
    metric: ["cosine", "exact"],
    dimension: DIMENSIONS,
    measure: ["statements", "lines"],
    reference: tiers.slice(0, 1),
    next: tiers.slice(-1),
    subset: ["pilot"],
    size: ["5", "12"],
    "other-run": ["floor"],
    "other-tier": tiers.slice(0, 1),
    "other-level": levels.slice(-1),
    "other-refiner": refiners.slice(0, 1),
    quantity: ["gain"],
    instrument: ["differential"],
    hypothesis: ["recovery"],
    check: ["positive-control"],
    record: ["1"],
  };
  const [judge, execute, ratings] = [
    { run: ["judge"] },
    { run: ["execute"], condition: ["intact"] },
    { run: ["ratings"] },
  ];
  const special = {
    run: { run: ["floor", "judge", "execute", "ratings"] },
    level: { level: levels },
    "view-comparison": { level: levels.slice(0, 1) },
    readability: judge,
    judging: judge,
    calibration: ratings,
    retest: ratings,
    ...Object.fromEntries(
      ["correctness", "discordance", "failure", "disguise", "grade", "gate"].map((name) => [name, execute]),
    ),
  };
  const texts = (family, at) => ({
    pairings: family === "study" ? "site, declaration" : "differ",
    metrics: "cosine, exact",
    pairing: "site",
    failures: "zero-gain",
    novel: at.tier === "T3" ? "yes" : "no",
    kind: family === "run" ? at.run.replace("floor", "refine") : at.refiner === "dataflow" ? "control" : "model",
    status: family === "run" ? "finished" : "pass",
    of: { floor: "", ratings: "judge" }[at.run] ?? "floor",
    refiners: refiners.join(", "),
    verdict: family === "hypothesis" ? "confirmed" : "instrument insensitive",
    relation: "refiners",
    contrast: "both",
    outcome: "scored",
    level: "O0",
    truth: "count, total",
    names: `count, ${text}`,
    code: `${code(at.condition === "intact" ? "param_1" : "local_c")}// ${text}`,
    run: "floor",
    decompilers: "Ghidra",
    date: "2027-01-02T10:00:00.000Z",
    commit: "0123456789abcdef0123456789abcdef01234567",
    "other-run": "",
    "other-refiner": "",
    differs: "prompt",
    refiner: refiners[0],
  });

  const entries = [];
  for (const [family, { dimensions, statistics }] of Object.entries(FAMILIES)) {
    for (const place of places(dimensions, { ...usual, ...special[family] })) {
      const at = Object.fromEntries(dimensions.map((name, index) => [name, place[index]]));
      if (at.arm === "raw" && (at.condition ?? "intact") !== "intact") continue;
      const random = seededRandom(family, ...place);
      const centre = random();
      for (const [statistic, { kind }] of Object.entries(statistics)) {
        if (statistic === "reexecutes") continue;
        const end = /low$/.test(statistic) ? -0.15 : /high$/.test(statistic) ? 0.15 : 0;
        const height = statistic.startsWith("null") ? 0.1 + end / 3 : 0.2 + 0.6 * centre + end;
        const number = { count: Math.floor(3 * random()), p: random() ** 3, usd: 1, difference: (height - 0.4) / 3 }[
          kind
        ];
        const drawn = number ?? (family === "readability" ? 1 + 4 * height : height / (family === "study" ? 10 : 1));
        entries.push({
          key: [family, ...place, statistic].join("/"),
          value: kind === "text" ? (texts(family, at)[statistic] ?? text) : Number(drawn.toFixed(6)),
          n: 20,
          standing: at.pairing === "declaration" ? "registered extension" : "pre-registered",
          producer: family,
          runs: ["0001-floor"],
          inputs: { registration: "0123456789ab" },
        });
      }
    }
  }
  return { title: `A made-up study: ${text}`, origin: "study", entries };
}

/** A copy with these values, by key. */
export function withValues(map, values) {
  for (const key of Object.keys(values)) {
    if (!map.entries.some((entry) => entry.key === key)) throw new Error(`The map has no key ${key}.`);
  }
  return {
    ...map,
    entries: map.entries.map((entry) => (entry.key in values ? { ...entry, value: values[entry.key] } : entry)),
  };
}

export function without(map, ...families) {
  return { ...map, entries: map.entries.filter(({ key }) => !families.includes(key.split("/")[0])) };
}

/** Means something in a spreadsheet, HTML, Markdown, LaTeX or a terminal. */
export const HOSTILE = "=1+1 <img src=x> | **b** [a](b) </script> \\input{x} $x^2_1$ 50% #1 & ~ } é 漢 \u001b[31m";
