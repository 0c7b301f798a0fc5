import { present } from "../base/collections.js";
import type { FunctionDraft } from "./draft.js";
import { ceiling, criterion, derive, floor, magnitude, mark, part, term } from "./phrases.js";
import {
  assign,
  call,
  declare,
  type Expression,
  either,
  literal,
  op,
  returning,
  type Statement,
  update,
  type VariableNode,
  when,
} from "./syntax.js";
import type { Walk } from "./walks.js";

/** What a function does with each value of a walk. Each fold declares its variables and names them for their role. */
export interface Fold {
  /** A name for a function that does only this. */
  title: string;
  /** What runs before the loop, and what runs for each value. */
  before: Statement[];
  each: Statement[];
  /** Absent if the function only overwrites its input, and so returns nothing. */
  result?: Expression;
  /** The C type of the result. Default: the draft's `type`. */
  type?: string;
}

type MakeFold = (draft: FunctionDraft, walk: Walk) => Fold;

function accumulateIn(title: string, variable: VariableNode, start: Expression | number, ...each: Statement[]): Fold {
  return { title, before: [declare(variable, start)], each, result: variable, type: variable.type };
}

const tally = (counter: VariableNode): Statement => update(counter, "+", 1);

const sum: MakeFold = (draft, walk) => {
  const { value, noun } = term(draft, walk);
  const total = draft.local(`total sum total_${noun} ${noun}_sum`);
  const add = update(total, "+", value);
  if (draft.aim.cyclomatic < 3) return accumulateIn(`total_${walk.thing}_${noun}`, total, 0, add);
  const { test, adjective } = criterion(draft, walk);
  return accumulateIn(`sum_${adjective}_${walk.things}`, total, 0, when(test, [add]));
};

const count: MakeFold = (draft, walk) => {
  const { test, adjective } = criterion(draft, draft.dice.chance(0.25) ? derive(draft, walk) : walk);
  const counter = draft.local(`count matches hits ${adjective}_count num_${adjective}`, "int");
  return accumulateIn(`count_${adjective}_${walk.things}`, counter, 0, when(test, [tally(counter)]));
};

const balance: MakeFold = (draft, walk) => {
  const { test } = criterion(draft, walk);
  const score = draft.local("score points balance rating");
  const gain = draft.dice.oneOf(
    () => draft.setting("bonus reward credit", [2, 9]),
    () => term(draft, walk).value,
  );
  const loss = update(score, "-", draft.setting("penalty fine debit", [1, 6]));
  return accumulateIn(`score_${walk.things}`, score, 0, when(test, [update(score, "+", gain)], [loss]));
};

const extreme: MakeFold = (draft, walk) => {
  const { value, noun, span } = term(draft, walk);
  const most = draft.dice.chance(0.6);
  const best = draft.local(most ? `max_${noun} largest highest peak` : `min_${noun} smallest lowest least`);
  const keep = when(op(value, most ? ">" : "<", best), [assign(best, value)]);
  return accumulateIn(
    `${most ? "highest" : "lowest"}_${noun}`,
    best,
    most ? 0 : 10 ** String(Math.round(span[1])).length,
    keep,
  );
};

const checksum: MakeFold = (draft, walk) => {
  const hash = draft.local("checksum hash digest check");
  const { value } = term(draft, walk);
  const scaled = op(hash, "*", draft.dice.pick([3, 7, 17, 31, 37]));
  const mixed = op(scaled, draft.dice.pick(["+", "^"] as const), value);
  const kept = draft.dice.oneOf(
    () => op(mixed, "%", draft.dice.pick([97, 251, 1009, 65521])),
    () => op(mixed, "&", 4095),
  );
  return accumulateIn(
    `${walk.things}_checksum`,
    hash,
    draft.setting("seed initial start", [1, 40]),
    assign(hash, kept),
  );
};

const smooth: MakeFold = (draft, walk) => {
  const { value, noun } = term(draft, walk);
  const average = draft.local(`average smoothed estimate avg_${noun}`);
  const weight = draft.divisor();
  const blend = draft.dice.oneOf(
    () => update(average, "+", op(op(value, "-", average), "/", weight)),
    () => assign(average, op(op(op(average, "*", weight * 2 - 1), "+", value), "/", weight * 2)),
  );
  return accumulateIn(
    `smoothed_${noun}`,
    average,
    draft.setting("initial start prior", part(walk.span, 0.2, 0.8)),
    blend,
  );
};

const backlog: MakeFold = (draft, walk) => {
  const { value, noun, span } = term(draft, walk);
  const waiting = draft.local("backlog pending queued carry");
  const served = draft.setting("throughput capacity drain", part([1, span[1]], 0.2, 0.6));
  const grow = update(waiting, "+", op(value, "-", served));
  return accumulateIn(`${noun}_backlog`, waiting, 0, grow, when(op(waiting, "<", 0), [assign(waiting, 0)]));
};

const spend: MakeFold = (draft, walk) => {
  const { value, noun, span } = term(draft, walk);
  const left = draft.local("remaining left available unspent");
  const budget = draft.setting(`budget allowance ${noun}_budget`, part([0, span[1]], 1, 3));
  return accumulateIn(`remaining_${noun}`, left, budget, when(op(value, "<=", left), [update(left, "-", value)]));
};

const streak: MakeFold = (draft, walk) => {
  const { test, adjective } = criterion(draft, walk);
  const run = draft.local(`streak run run_length ${adjective}_run`, "int");
  const follow = draft.dice.oneOf(
    () => when(test, [tally(run)], [assign(run, 0)]),
    () => assign(run, either(test, op(run, "+", 1), 0)),
  );
  const fold = accumulateIn(`final_${adjective}_run`, run, 0, follow);
  if (draft.spareLocals <= 0) return fold;
  const longest = draft.local("longest best max_run record", "int");
  const outer = accumulateIn(
    `longest_${adjective}_run`,
    longest,
    0,
    follow,
    when(op(run, ">", longest), [assign(longest, run)]),
  );
  return { ...outer, before: [...fold.before, ...outer.before] };
};

const compareWithPrevious: MakeFold = (draft, walk) => {
  const { value, noun } = walk;
  const previous = draft.local(`previous prev last prev_${noun}`);
  const counting = (word: string, operator: "<" | ">" | "!=") => () => {
    const counter = draft.local(`${word} num_${word} count`, "int");
    return accumulateIn(`count_${noun}_${word}`, counter, 0, when(op(value, operator, previous), [tally(counter)]));
  };
  const fold = draft.dice.oneOf(counting("rises", ">"), counting("drops", "<"), counting("changes", "!="), () => {
    const total = draft.local("variation total_change movement");
    return accumulateIn(`${noun}_variation`, total, 0, update(total, "+", magnitude(draft, value, previous)));
  });
  return { ...fold, before: [declare(previous, 0), ...fold.before], each: [...fold.each, assign(previous, value)] };
};

const latest: MakeFold = (draft, walk) => {
  const { test, adjective } = criterion(draft, walk);
  const found = walk.position
    ? draft.local(`found match_index ${adjective}_index found_at`, "int")
    : draft.local(`found latest last_${adjective} match`);
  return accumulateIn(
    `locate_${adjective}_${walk.thing}`,
    found,
    -1,
    when(test, [assign(found, walk.position ?? walk.value)]),
  );
};

/** A fold that keeps its answer in a variable, so that several can share one walk. */
export const drawFold: MakeFold = (draft, walk) => {
  const measured = walk.sort !== "character";
  const branching = draft.aim.cyclomatic > 2;
  const folds = [
    sum,
    sum,
    draft.whole && checksum,
    measured && smooth,
    draft.spareLocals > 1 && compareWithPrevious,
    ...(branching ? [count, count, balance, streak, latest] : []),
    ...(branching && measured ? [extreme, extreme, backlog, spend] : []),
  ];
  return draft.dice.pick(folds.filter((fold) => fold !== false))(draft, walk);
};

/** A fold that returns as soon as it has its answer, and needs no variable. */
export const drawSearch: MakeFold = (draft, walk) => {
  const { test, adjective } = criterion(draft, draft.dice.chance(0.4) ? derive(draft, walk) : walk);
  const search = (title: string, found: Expression | number, otherwise: number): Fold => ({
    title: `${title}_${adjective}_${walk.thing}`,
    before: [],
    each: [when(test, [returning(found)])],
    result: literal(otherwise),
    type: otherwise === 0 || walk.position ? "int" : undefined,
  });
  return draft.dice.oneOf(
    () => search("has", 1, 0),
    () => search("find", walk.position ?? term(draft, walk).value, -1),
  );
};

/** A fold that overwrites the values of a writable walk. */
export const drawRewrite: MakeFold = (draft, walk) => {
  const cell = present(walk.cell, "a writable walk");
  const rewrite = (verb: string, test: Expression, value: Expression): Fold => {
    const fold = { title: `${verb}_${walk.things}`, before: [], each: [when(test, [assign(cell, value)])] };
    if (draft.spareLocals <= 0) return fold;
    const changed = draft.local("changed edits replaced num_changed", "int");
    return accumulateIn(fold.title, changed, 0, when(test, [assign(cell, value), tally(changed)]));
  };
  const where = (verb: string, value: () => Expression) => () => {
    const { test, adjective } = criterion(draft, walk);
    return rewrite(`${verb}_${adjective}`, test, value());
  };
  const clip = (verb: string, operator: "<" | ">", limit: Expression) =>
    rewrite(verb, op(cell, operator, limit), limit);
  if (walk.sort === "character") {
    return draft.dice.oneOf(
      where("mask", () => mark(draft, "replacement fill substitute")),
      where("raise", () => call("toupper", cell)),
    );
  }
  return draft.dice.oneOf<Fold>(
    () => ({ title: `convert_${walk.things}`, before: [], each: [assign(cell, derive(draft, walk).value)] }),
    where("adjust", () => derive(draft, walk).value),
    where("reset", () => draft.setting(`fallback default_${walk.noun} replacement`, walk.span)),
    () => clip("cap", ">", ceiling(draft, walk)),
    () => clip("top_up", "<", floor(draft, walk)),
  );
};
