import { present, range } from "../base/collections.js";
import type { FunctionDraft, Sampler } from "./draft.js";
import { type DescribedValue, magnitude } from "./phrases.js";
import {
  type Arithmetic,
  type ArrayElement,
  at,
  character,
  declare,
  type Expression,
  type ExpressionOrNumber,
  loop,
  op,
  type SimpleStatement,
  type Statement,
  update,
  type VariableNode,
} from "./syntax.js";
import { BIT_SETS, NUMERALS, PERIODS, TEXTS } from "./themes.js";

/** The loops that visit a sequence of values. */
export interface Walk extends DescribedValue {
  /** The visited things' name, in the singular and the plural. */
  thing: string;
  things: string;
  /** Wraps the loops around the statements that run for each value. */
  around(body: Statement[]): Statement;
  /** False where `continue` would skip the loop's step. */
  skippable: boolean;
  /** The parameter that says how long the sequence is. */
  size?: VariableNode;
  /** Where the value is stored, when it may be overwritten. */
  cell?: ArrayElement;
}

export const AMOUNTS = [0, 99] as const;

/** The array gets one element too many, so that a loop that overruns gives a wrong answer and fails the test. */
const amounts = (sampler: Sampler, count: number): number[] => range(count + 1).map(() => sampler.number(AMOUNTS));

function arrayOf(
  draft: FunctionDraft,
  count: (sampler: Sampler) => number,
  writable = false,
  others = "values data",
): VariableNode {
  const { thing, amounts: plural } = draft.theme;
  const type = `${writable ? "" : "const "}${draft.type} *`;
  return draft.parameter(`${plural} ${thing}_${plural} ${others}`, type, (sampler) => amounts(sampler, count(sampler)));
}

function listOf(draft: FunctionDraft, writable = false): [VariableNode, VariableNode] {
  const { thing, things } = draft.theme;
  return [
    arrayOf(draft, ({ length }) => length, writable),
    draft.parameter(`n count length num_${things} ${thing}_count`, "int", ({ length }) => length),
  ];
}

function upTo(
  index: VariableNode,
  from: ExpressionOrNumber,
  bound: ExpressionOrNumber,
  body: Statement[],
  stride = 1,
): Statement {
  return loop(declare(index, from), op(index, "<", bound), update(index, "+", stride), body);
}

function overAmounts({ theme }: FunctionDraft, value: Expression, around: Walk["around"]): Walk {
  const { thing, things, amount } = theme;
  return { value, noun: amount, span: AMOUNTS, sort: "amount", thing, things, around, skippable: true };
}

function overNumbers(value: Expression, noun: string, span: DescribedValue["span"], around: Walk["around"]): Walk {
  return { value, noun, span, sort: "number", thing: noun, things: `${noun}s`, around, skippable: true };
}

/** A loop with no counter, which changes a parameter on each turn. It is written as a `for` or as a `while`. */
function consuming(draft: FunctionDraft, test: Expression, step: SimpleStatement): Pick<Walk, "around" | "skippable"> {
  const skippable = draft.dice.chance(0.3);
  const around = (body: Statement[]) =>
    skippable ? loop(undefined, test, step, body) : loop(undefined, test, undefined, [...body, step]);
  return { around, skippable };
}

function indexedArray(draft: FunctionDraft, writable: boolean): Walk {
  const [array, size] = listOf(draft, writable);
  const index = draft.local(`i idx index pos ${draft.theme.thing}`, "int");
  const cell = at(array, index);
  const forward = (from: number, bound: ExpressionOrNumber, stride?: number) => (body: Statement[]) =>
    upTo(index, from, bound, body, stride);
  const backward = (body: Statement[]) =>
    loop(declare(index, op(size, "-", 1)), op(index, ">=", 0), update(index, "-", 1), body);
  const plain = (around: Walk["around"]) => (): Walk => ({ ...overAmounts(draft, cell, around), cell });
  const walk = draft.dice.oneOf<Walk>(
    plain(forward(0, size)),
    plain(forward(0, size)),
    plain(backward),
    plain(forward(draft.dice.between(0, 1), size, 2)),
    !writable &&
      (() => overNumbers(op(cell, "-", at(array, op(index, "-", 1))), "change", [-50, 50], forward(1, size))),
    !writable &&
      draft.spareParameters > 0 &&
      (() => {
        const other = draft.parameter("planned forecast reference estimates", array.type, (sampler) =>
          amounts(sampler, sampler.length),
        );
        return overNumbers(op(cell, "-", at(other, index)), "error", [-50, 50], forward(0, size));
      }),
  );
  return { ...walk, position: index, size };
}

function pointedArray(draft: FunctionDraft, writable: boolean): Walk {
  const [array, size] = listOf(draft, writable);
  const cursor = draft.local("p ptr cursor current", array.type);
  const around = (body: Statement[]) => upTo(cursor, array, op(array, "+", size), body);
  return { ...overAmounts(draft, at(cursor), around), size, cell: at(cursor) };
}

function terminatedArray(draft: FunctionDraft): Walk {
  const { thing, amounts: plural } = draft.theme;
  const array = draft.parameter(`${plural} ${thing}_${plural} list`, `const ${draft.type} *`, (sampler) => [
    ...amounts(sampler, sampler.length - 1),
    -1,
  ]);
  const { around, skippable } = consuming(draft, op(at(array), ">=", 0), update(array, "+", 1));
  return { ...overAmounts(draft, at(array), around), skippable };
}

function text(draft: FunctionDraft, writable: boolean): Walk {
  draft.type = "int";
  const kind = draft.dice.pick(TEXTS);
  const string = draft.parameter(`${kind} text str`, writable ? "char *" : "const char *", (sampler) => sampler.text());
  const words = { noun: "char", span: [32, 122], sort: "character", thing: "char", things: `${kind}_chars` } as const;
  const more = (cell: ArrayElement) => op(cell, "!=", character("\0"));
  if (draft.spareLocals < 2 && draft.dice.chance(0.7)) {
    const cell = at(string);
    return { ...words, value: cell, cell, ...consuming(draft, more(cell), update(string, "+", 1)) };
  }
  const position = draft.local("i idx index pos", "int");
  const cell = at(string, position);
  const around = (body: Statement[]) => loop(declare(position, 0), more(cell), update(position, "+", 1), body);
  return { ...words, value: cell, cell, position, around, skippable: true };
}

function digits(draft: FunctionDraft): Walk {
  draft.type = draft.dice.pick(["int", "long"] as const);
  const bits = draft.dice.pick([0, 0, 3, 4]);
  const names = bits ? `${draft.dice.pick(BIT_SETS)} packed bits` : `${draft.dice.pick(NUMERALS)} number num`;
  const number = draft.parameter(names, draft.type, (sampler) => sampler.number([0, 5 ** sampler.length]));
  const [base, shrink]: [number, Arithmetic] = bits ? [2 ** bits, ">>"] : [10, "/"];
  const { around, skippable } = consuming(draft, op(number, ">", 0), update(number, shrink, bits || base));
  const value = bits ? op(number, "&", base - 1) : op(number, "%", base);
  return { ...overNumbers(value, bits ? "field" : "digit", [0, base - 1], around), skippable };
}

function periods(draft: FunctionDraft): Walk {
  draft.type = "int";
  const period = draft.dice.pick(PERIODS);
  const size = draft.parameter(`${period}s num_${period}s last_${period}`, "int", ({ length }) => length * 2);
  const current = draft.local(`${period} current_${period} t`, "int");
  const around = (body: Statement[]) =>
    loop(declare(current, 1), op(current, "<=", size), update(current, "+", 1), body);
  return { ...overNumbers(current, period, [1, 12], around), size };
}

function decay(draft: FunctionDraft): Walk {
  const { thing, amount } = draft.theme;
  const level = draft.parameter(`${amount} ${thing}_${amount} level`, draft.type, (sampler) =>
    sampler.number([0, 150]),
  );
  const divisor = draft.divisor();
  const step = draft.dice.oneOf(
    () => update(level, "/", 2),
    () => update(level, "-", draft.dice.between(9, 25)),
    () => update(level, "-", op(op(level, "/", Math.min(divisor, 4)), "+", draft.dice.between(2, 9))),
  );
  const { around, skippable } = consuming(draft, op(level, ">", draft.dice.between(1, 12)), step);
  return { ...overAmounts(draft, level, around), thing: "step", things: "steps", skippable };
}

function grid(draft: FunctionDraft, writable: boolean): Walk {
  const square = draft.aim.parameters < 3;
  const array = arrayOf(draft, ({ rows, columns }) => rows * (square ? rows : columns), writable, "grid table");
  const size = draft.parameter(square ? "side n dimension" : "rows num_rows row_count", "int", ({ rows }) => rows);
  const width = square ? size : draft.parameter("cols columns num_cols", "int", ({ columns }) => columns);
  const counters = draft.counters(2, "row col", "y x", "r c", "i j");
  const [row, column] = [present(counters[0]), present(counters[1])];
  const cell = at(array, op(op(row, "*", width), "+", column));
  const from = draft.dice.pick([0, 0, row]);
  return { ...overAmounts(draft, cell, (body) => upTo(row, 0, size, [upTo(column, from, width, body)])), size, cell };
}

/** Every pair, or every triple, of an array's elements. */
function combinations(draft: FunctionDraft, triples: boolean): Walk {
  const [array, size] = listOf(draft);
  const counters = draft.counters(triples ? 3 : 2, "i j k", "first second third", "a b c");
  const [first, second, third] = [present(counters[0]), present(counters[1]), counters[2]];
  const after = (index: VariableNode, before: VariableNode, body: Statement[]) =>
    upTo(index, op(before, "+", 1), size, body);
  const around = (body: Statement[]) =>
    upTo(first, 0, size, [after(second, first, third ? [after(third, second, body)] : body)]);
  const [a, b] = [at(array, first), at(array, second)];
  const walk = third
    ? overNumbers(op(op(a, "+", b), "+", at(array, third)), "subtotal", [60, 240], around)
    : draft.dice.oneOf(
        () => overNumbers(op(a, "+", b), "subtotal", [30, 170], around),
        () => overNumbers(op(b, "-", a), "rise", [-50, 50], around),
        () => overNumbers(magnitude(draft, a, b), "gap", [0, 70], around),
      );
  const thing = third ? "triple" : "pair";
  return { ...walk, thing, things: `${thing}s`, size };
}

/** A walk with as many nested loops as the draft aims for. A writable one has a `cell`. */
export function drawWalk(draft: FunctionDraft, writable: boolean): Walk {
  const { nesting, parameters, locals } = draft.aim;
  if (nesting > 1) {
    return draft.dice.oneOf(
      (writable || nesting === 2) && (() => grid(draft, writable)),
      !writable && (() => combinations(draft, nesting > 2)),
    );
  }
  const listed = parameters > 1 && locals > (writable ? 0 : 1);
  return draft.dice.oneOf(
    () => text(draft, writable),
    ...[indexedArray, indexedArray, indexedArray, indexedArray, pointedArray].map(
      (walk) => listed && (() => walk(draft, writable)),
    ),
    ...[terminatedArray, digits, decay].map((walk) => !writable && (() => walk(draft))),
    !writable && locals > 1 && (() => periods(draft)),
  );
}
