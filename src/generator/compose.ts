import { range } from "../base/collections.js";
import type { FunctionDraft } from "./draft.js";
import { drawFold, drawRewrite, drawSearch, type Fold } from "./folds.js";
import { ceiling, criterion, type DescribedValue, derive, floor, part, term } from "./phrases.js";
import {
  assign,
  declare,
  type Expression,
  literal,
  op,
  type Routine,
  returning,
  type Statement,
  update,
  type VariableNode,
  when,
} from "./syntax.js";
import { CATEGORIES, PERIODS } from "./themes.js";
import { AMOUNTS, drawWalk, type Walk } from "./walks.js";

type NamedBody = Omit<Routine, "parameters">;

/** An estimate of the number of statements. The exact difficulty is measured later, on the printed text. */
function sizeOf(statements: Statement[]): number {
  const inner = (node: Statement): Statement[] => {
    if (node.kind === "if") return [...node.yes, ...node.no];
    if (node.kind === "switch") return node.branches.flatMap(({ body }) => body);
    return node.kind === "loop" ? node.body : [];
  };
  return statements.reduce((size, node) => size + 1 + sizeOf(inner(node)), 0);
}

/** Gives a quantity's value a variable of its own, declared at the end of `body`. */
function intoVariable<S extends DescribedValue>(
  draft: FunctionDraft,
  quantity: S,
  body: Statement[],
): S & { value: VariableNode } {
  const { noun, sort } = quantity;
  const variable =
    sort === "character" ? draft.local("c ch symbol", "char") : draft.local(`${noun} value ${noun}_value`);
  body.push(declare(variable, quantity.value));
  return { ...quantity, value: variable };
}

function composeLoop(draft: FunctionDraft): NamedBody {
  const { dice, aim } = draft;
  const writable = draft.whole && dice.chance(0.2);
  let walk: Walk = drawWalk(draft, writable);
  const each: Statement[] = [];
  if (!writable && draft.spareLocals > 1 && walk.value.kind !== "variable" && dice.chance(0.5)) {
    walk = intoVariable(draft, walk, each);
  }
  const searching = !writable && (draft.spareLocals <= 0 || dice.chance(0.05));
  const first = (writable ? drawRewrite : searching ? drawSearch : drawFold)(draft, walk);
  const folds: Fold[] = [first];
  const [guards, filters]: [Statement[], Statement[]] = [[], []];
  const assemble = (): Statement[] => [
    ...guards,
    ...folds.flatMap(({ before }) => before),
    walk.around([...each, ...filters, ...folds.flatMap((fold) => fold.each)]),
  ];
  const room = (): number => aim.statements - sizeOf(assemble()) - 1;
  while (first.result && !searching && draft.spareLocals > 0 && room() >= 2) folds.push(drawFold(draft, walk));
  if (first.result && walk.size && room() >= 2 && dice.chance(0.5))
    guards.push(when(op(walk.size, "<=", 0), [returning(-1)]));
  while (filters.length < 2 && room() >= 2) {
    filters.push(
      when(criterion(draft, walk).test, [{ kind: walk.skippable && dice.chance(0.7) ? "continue" : "break" }]),
    );
  }
  if (!first.result) return { name: first.title, returns: "void", body: assemble() };
  const result = folds
    .slice(1)
    .reduce((sofar, fold) => op(sofar, dice.pick(["+", "+", "-", "*"] as const), fold.result ?? 0), first.result);
  const counted = folds.every(({ type }) => type === "int");
  const name = folds.length > 1 && !writable ? `${dice.pick(["rate", "assess", "rank"])}_${walk.things}` : first.title;
  return { name, returns: counted ? "int" : draft.type, body: [...assemble(), returning(result)] };
}

function drawSwitch(draft: FunctionDraft, branch: () => Statement): Statement {
  const category = draft.dice.pick(CATEGORIES);
  const test = draft.parameter(`${category} ${draft.theme.thing}_${category}`, "int", (sampler) =>
    sampler.number([0, 6]),
  );
  const labels = range(Math.min(5, draft.dice.between(2, draft.aim.cyclomatic - 1))).map((place) => literal(place + 1));
  return { kind: "switch", test, branches: [...labels, undefined].map((label) => ({ label, body: [branch()] })) };
}

/** One step of a calculation with no loop, which tests `input` and changes `current`. */
function drawStep(
  draft: FunctionDraft,
  input: DescribedValue,
  current: DescribedValue & { value: VariableNode },
): Statement {
  const { dice } = draft;
  const { value } = current;
  const clip = (operator: "<" | ">", limit: Expression) => when(op(value, operator, limit), [assign(value, limit)]);
  const small = part([1, current.span[1]], 0.05, 0.3);
  const adjust = (): Statement =>
    dice.oneOf(
      () => update(value, "+", draft.setting("bonus surcharge supplement", small)),
      () => update(value, "-", draft.setting("discount rebate reduction", small)),
      () => update(value, "*", draft.setting("multiplier factor scale", [2, 4])),
      () => update(value, dice.pick(["+", "-"] as const), op(input.value, "/", draft.divisor())),
    );
  return dice.oneOf(
    () => when(criterion(draft, input).test, [returning(dice.chance(0.4) ? 0 : term(draft, current).value)]),
    () => when(criterion(draft, input).test, [adjust()]),
    () => when(criterion(draft, input).test, [adjust()], [adjust()]),
    () => clip(">", ceiling(draft, current)),
    () => clip("<", floor(draft, current)),
    draft.spareParameters > 0 && draft.aim.cyclomatic > 3 && (() => drawSwitch(draft, adjust)),
  );
}

function amountParameter(draft: FunctionDraft): DescribedValue & { value: VariableNode } {
  const { thing, amount } = draft.theme;
  const value = draft.parameter(`${amount} ${thing}_${amount}`, draft.type, (sampler) => sampler.number(AMOUNTS));
  return { value, noun: amount, span: AMOUNTS, sort: "amount" };
}

function composeWithoutLoop(draft: FunctionDraft): NamedBody {
  const { dice, aim, theme, type: returns } = draft;
  const input = amountParameter(draft);
  if (aim.locals === 0 && draft.spareParameters > 0 && aim.cyclomatic > 3 && dice.chance(0.6)) {
    const body = [drawSwitch(draft, () => returning(term(draft, input).value))];
    return { name: `convert_${theme.thing}_${theme.amount}`, returns, body };
  }
  const body: Statement[] = [];
  let current = input;
  do {
    const deriving = draft.spareLocals > 0 && (current === input || dice.chance(0.6));
    if (deriving) current = intoVariable(draft, derive(draft, current), body);
    else body.push(drawStep(draft, input, current));
  } while (sizeOf(body) + 1 < aim.statements);
  const { value, noun } = term(draft, current);
  return { name: `compute_${theme.thing}_${noun}`, returns, body: [...body, returning(value)] };
}

function composeRecursion(draft: FunctionDraft): NamedBody {
  const { dice } = draft;
  if (!draft.whole) draft.type = "long";
  const period = dice.pick(PERIODS);
  const halving = dice.chance(0.5);
  const quantity = halving
    ? amountParameter(draft)
    : ({
        value: draft.parameter(`${period}s ${period}s_left n`, draft.type, ({ length }) => length),
        noun: `${period}s`,
        span: [0, 9],
        sort: "number",
      } as const);
  const { value } = quantity;
  const base = dice.oneOf(
    () => draft.setting("base initial start", [1, 9]),
    () => value,
  );
  const body = [when(op(value, dice.pick(["<", "<="] as const), dice.between(1, 3)), [returning(base)])];
  const own = draft.spareLocals > 0 ? intoVariable(draft, derive(draft, quantity), body) : term(draft, quantity);
  const operands = [op(value, halving ? "/" : "-", halving ? dice.between(2, 4) : dice.between(1, 2))];
  const rest: DescribedValue = {
    value: { kind: "recursion", real: false, operands },
    noun: "rest",
    span: AMOUNTS,
    sort: "number",
  };
  const carried = dice.oneOf(
    () => rest.value,
    () => op(rest.value, "*", draft.setting("growth factor multiplier", [2, 3])),
    () => op(rest.value, "/", draft.divisor()),
  );
  operands.push(...draft.parameters.slice(1).map(({ variable }) => variable));
  const result = op(own.value, dice.pick(["+", "+", "-"] as const), carried);
  return {
    name: `cumulative_${draft.theme.thing}_${own.noun}`,
    returns: draft.type,
    body: [...body, returning(result)],
  };
}

/** Writes a function of about the size that the draft aims for. */
export function compose(draft: FunctionDraft): Routine {
  const { dice, aim } = draft;
  draft.type = dice.pick(["int", "int", "int", "long", "double"] as const);
  const write =
    aim.nesting > 0 ? composeLoop : aim.statements < 5 && dice.chance(0.4) ? composeRecursion : composeWithoutLoop;
  return { ...write(draft), parameters: draft.parameters.map(({ variable }) => variable) };
}
