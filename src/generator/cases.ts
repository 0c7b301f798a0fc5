import { present, range } from "../base/collections.js";
import type { Dice } from "../base/dice.js";
import type { Sample, Sampler } from "./draft.js";
import { type CallResult, interpret, type Mutant, type TestArgument } from "./interpret.js";
import type { Arithmetic, Expression, Operator, Routine, Statement } from "./syntax.js";

/** One call of a self-test. */
export interface TestCall extends CallResult {
  given: TestArgument[];
}

const MIN_CASES = 6;
/** A mutant that agrees with the function on this many inputs is taken to be equivalent to it. */
const MAX_INPUTS = 120;

const ALPHABET = [..."aaemrstzzAMZ02579  -_.,:;/#*@[`{"].map((letter) => letter.charCodeAt(0));

const OTHER_ARITHMETIC: Record<Arithmetic, Arithmetic> = {
  "+": "-",
  "-": "+",
  "*": "+",
  "/": "*",
  "%": "/",
  "&": "^",
  "^": "&",
  ">>": "*",
};
const OPPOSITE: Record<Operator, Operator> = {
  ...OTHER_ARITHMETIC,
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
  "==": "!=",
  "!=": "==",
  "&&": "||",
  "||": "&&",
};
const BOUNDARY: Partial<Record<Operator, Operator>> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };

type TreeNode = Expression | Statement;

/** Changes that the self-test must catch. If one changes no result, that code does nothing and its names mislead. */
function essentialMutants(node: TreeNode): Mutant[] {
  if (node.kind === "binary") {
    const halves = node.operator === "&&" || node.operator === "||" ? [node.left, node.right] : [];
    return [{ ...node, operator: OPPOSITE[node.operator] }, ...halves].map((expression) => ({ node, expression }));
  }
  if (node.kind === "conditional") return [node.yes, node.no].map((expression) => ({ node, expression }));
  if (node.kind === "library") return [{ node, expression: node.argument }];
  if (node.kind === "assign" && node.operator) {
    return [{ node }, { node, statement: { ...node, operator: OTHER_ARITHMETIC[node.operator] } }];
  }
  return node.kind === "assign" || node.kind === "if" ? [{ node }] : [];
}

/** Off-by-one changes. Some change no result, such as `>=` for `>` in a running maximum, so a test may miss them. */
function boundaryMutants(node: TreeNode): Mutant[] {
  if (node.kind === "literal") return [1, -1].map((by) => ({ node, expression: { ...node, value: node.value + by } }));
  const operator = node.kind === "binary" && BOUNDARY[node.operator];
  return operator ? [{ node, expression: { ...node, operator } }] : [];
}

/** Copies a tree so that no node occurs twice, and a mutant changes one place only. Lists its nodes in `nodes`. */
function copyWithoutSharing<T>(tree: T, nodes: TreeNode[]): T {
  if (typeof tree !== "object" || tree === null) return tree;
  if (Array.isArray(tree)) return tree.map((child) => copyWithoutSharing(child, nodes)) as T;
  const copy = { ...tree };
  for (const key in copy) copy[key] = copyWithoutSharing(copy[key], nodes);
  if ("kind" in copy) nodes.push(copy as unknown as TreeNode);
  return copy;
}

function samplerOf(dice: Dice, constants: number[]): Sampler {
  const landmarks = [0, ...constants];
  const length = dice.chance(0.15) ? dice.between(0, 2) : dice.between(3, 8);
  const remembering = (fits: (value: number) => boolean, fresh: () => number): number => {
    const near = dice.pick(landmarks) + dice.pick([0, 0, 0, 1, -1]);
    const value = dice.chance(0.4) && fits(near) ? near : fresh();
    landmarks.push(value);
    return value;
  };
  const character = (): number =>
    remembering(
      (code) => ALPHABET.includes(code),
      () => dice.pick(ALPHABET),
    );
  return {
    length,
    rows: Math.ceil(length / 3),
    columns: dice.between(1, 4),
    number: (span) =>
      remembering(
        (value) => value >= span[0] && value <= span[1],
        () => dice.between(...span),
      ),
    character,
    text: () => [...range(length * 2).map(character), 0],
  };
}

/** A double with this few binary places was not rounded, so a test can compare it with `==`. */
const isExact = (value: number): boolean => Number.isInteger(value * 2 ** 32);

function alike(a: CallResult | undefined, b: CallResult): boolean {
  const same = (x: TestArgument, y: TestArgument | undefined): boolean =>
    !Array.isArray(x) || (Array.isArray(y) && x.every((value, place) => value === y[place]));
  return a?.returned === b.returned && a.after.every((argument, place) => same(argument, b.after[place]));
}

/**
 * Calls that tell the function from every essential mutant, and from as many boundary mutants as possible.
 * Undefined if an essential mutant survives, or if any tried input meets undefined behaviour or rounding.
 */
export function drawCases(written: Routine, samples: Sample[], dice: Dice): TestCall[] | undefined {
  const nodes: TreeNode[] = [];
  const routine = copyWithoutSharing(written, nodes);
  const constants = nodes.flatMap((node) => (node.kind === "literal" ? [node.value] : []));
  const tried: TestCall[] = [];
  let defined = true;
  const tryInput = (): boolean => {
    const sampler = samplerOf(dice, constants);
    const given = samples.map((sample) => sample(sampler));
    const outcome = interpret(routine, given);
    if (outcome && isExact(outcome.returned)) tried.push({ given, ...outcome });
    else defined = false;
    return defined;
  };
  while (tried.length < MIN_CASES) if (!tryInput()) return undefined;
  const kept = new Set(tried);
  const keepOne = (tells: (call: TestCall) => boolean): boolean => {
    if ([...kept].some(tells)) return true;
    for (let place = MIN_CASES; place < MAX_INPUTS && (place < tried.length || tryInput()); place++) {
      const call = present(tried[place]);
      if (!kept.has(call) && tells(call)) return Boolean(kept.add(call));
    }
    return false;
  };
  const exposes = (mutant: Mutant): boolean => keepOne((call) => !alike(interpret(routine, call.given, mutant), call));
  const varies = routine.returns === "void" || keepOne((call) => call.returned !== tried[0]?.returned);
  if (!varies || !nodes.flatMap(essentialMutants).every(exposes)) return undefined;
  for (const mutant of nodes.flatMap(boundaryMutants)) exposes(mutant);
  return defined ? [...kept] : undefined;
}
