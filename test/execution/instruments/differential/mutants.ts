import { seededRandom } from "../../../../src/base/random.js";
import { readFunctions } from "../../../../src/c/functions.js";
import { codeTokens, replaceSpans } from "../../../../src/c/tokens.js";
import { taskOfItem } from "../../../../src/execution/study/item-task.js";

const SWAPS = new Map(
  Object.entries({
    "<": ["<=", ">"],
    "<=": ["<"],
    ">": [">=", "<"],
    ">=": [">"],
    "==": ["!="],
    "!=": ["=="],
    "+": ["-"],
    "-": ["+"],
    "/": ["*"],
    "%": ["/"],
    "+=": ["-=", "="],
    "-=": ["+="],
    "*=": ["+="],
    "++": ["--"],
    "&&": ["||"],
    "||": ["&&"],
    "<<": [">>"],
    ">>": ["<<"],
    "|": ["&"],
    break: ["continue"],
  }),
);

function replacements({ kind, text }) {
  const isConstant = kind === "number" || kind === "character";
  return isConstant ? [`(${text} + 1)`, `(${text} - 1)`] : (SWAPS.get(text) ?? []);
}

/** Up to `count` copies of an item's target unit, each with one operator or constant changed. */
export function mutantsOf(item, count, seed = 0) {
  const unit = taskOfItem(item).units.targetUnit;
  const { body } = readFunctions(unit).find(({ name }) => name === item.target);
  const random = seededRandom("mutants", seed, item.id);
  return codeTokens(unit)
    .filter(({ start }) => start > body.start && start < body.end)
    .flatMap((token) => replacements(token).map((text) => ({ ...token, text, order: random() })))
    .sort((a, b) => a.order - b.order)
    .slice(0, count)
    .map((change) => replaceSpans(unit, [change]));
}
