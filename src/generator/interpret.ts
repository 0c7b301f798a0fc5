import type { ArrayElement, Expression, LibraryFunction, Operator, Routine, Statement } from "./syntax.js";

/** A number, or an array's elements. A string is its codes with the closing zero. */
export type TestArgument = number | number[];

export interface CallResult {
  /** Zero from a function that returns nothing. */
  returned: number;
  /** The arguments after the call. */
  after: TestArgument[];
}

/** A change to one node: the expression or statement that replaces it. With neither, a statement is deleted. */
export interface Mutant {
  node: Expression | Statement;
  expression?: Expression;
  statement?: Statement;
}

/** The limit on loop turns and calls together. Test inputs are small, so a function that needs more may never end. */
const MAX_STEPS = 400;
const INT_MAX = 2 ** 31 - 1;
/** The array that is argument k lies at address (k + 1) times this. */
const ARRAY_SPACING = 1 << 16;

/** Thrown on anything that C leaves undefined. Made once, since mutants hit it often. */
const UNDEFINED = new Error("undefined behaviour");

const between = (code: number, low: string, high: string): boolean =>
  code >= low.charCodeAt(0) && code <= high.charCodeAt(0);

const LIBRARY: Record<LibraryFunction, (value: number) => number | boolean> = {
  abs: Math.abs,
  labs: Math.abs,
  isdigit: (code) => between(code, "0", "9"),
  isalpha: (code) => between(code, "a", "z") || between(code, "A", "Z"),
  isupper: (code) => between(code, "A", "Z"),
  isspace: (code) => code === 32 || between(code, "\t", "\r"),
  toupper: (code) => (between(code, "a", "z") ? code - 32 : code),
  tolower: (code) => (between(code, "A", "Z") ? code + 32 : code),
};

const OPERATORS: Record<Operator, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "^": (a, b) => a ^ b,
  ">>": (a, b) => (a >= 0 && b >= 0 && b < 32 ? a >> b : Number.NaN),
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&&": (a, b) => a !== 0 && b !== 0,
  "||": (a, b) => a !== 0 || b !== 0,
};

/** Every value is held to the range of an int, so an int and a long behave alike and neither overflows. */
function operate(operator: Operator, a: number, b: number, real: boolean): number {
  const value = Number(OPERATORS[operator](a, b));
  if (!(Math.abs(value) <= INT_MAX)) throw UNDEFINED;
  return real ? value : value | 0;
}

interface InterpreterState {
  routine: Routine;
  memory: TestArgument[];
  mutant: Mutant | undefined;
  steps: number;
}

/** How a block was left: at its end, by a jump, or by returning a number. */
type Exit = undefined | "break" | "continue" | number;

function step(machine: InterpreterState): void {
  if (++machine.steps > MAX_STEPS) throw UNDEFINED;
}

/** Reads an element, after writing it if given a value. */
function access(machine: InterpreterState, frame: number[], { pointer, index }: ArrayElement, value?: number): number {
  const address = evaluate(machine, frame, pointer) + (index ? evaluate(machine, frame, index) : 0);
  const array = machine.memory[Math.floor(address / ARRAY_SPACING) - 1];
  const offset = address % ARRAY_SPACING;
  if (!Array.isArray(array) || offset >= array.length) throw UNDEFINED;
  if (value !== undefined) array[offset] = value;
  return array[offset] ?? 0;
}

function evaluate(machine: InterpreterState, frame: number[], written: Expression): number {
  const node = (written === machine.mutant?.node && machine.mutant.expression) || written;
  switch (node.kind) {
    case "literal":
      return node.value;
    case "variable": {
      const value = frame[node.slot];
      if (value === undefined) throw UNDEFINED;
      return value;
    }
    case "element":
      return access(machine, frame, node);
    case "binary": {
      const left = evaluate(machine, frame, node.left);
      if (node.operator === (left === 0 ? "&&" : "||")) return Number(left !== 0);
      return operate(node.operator, left, evaluate(machine, frame, node.right), node.real);
    }
    case "conditional":
      return evaluate(machine, frame, evaluate(machine, frame, node.test) ? node.yes : node.no);
    case "library":
      return Number(LIBRARY[node.callee](evaluate(machine, frame, node.argument)));
    case "recursion":
      return enter(
        machine,
        node.operands.map((operand) => evaluate(machine, frame, operand)),
      );
  }
}

function executeLoop(machine: InterpreterState, frame: number[], node: Extract<Statement, { kind: "loop" }>): Exit {
  if (node.start) execute(machine, frame, node.start);
  while (evaluate(machine, frame, node.test)) {
    step(machine);
    const exit = executeAll(machine, frame, node.body);
    if (exit === "break") break;
    if (typeof exit === "number") return exit;
    if (node.step) execute(machine, frame, node.step);
  }
  return undefined;
}

function execute(machine: InterpreterState, frame: number[], written: Statement): Exit {
  const node = written === machine.mutant?.node ? machine.mutant.statement : written;
  switch (node?.kind) {
    case undefined:
      return undefined;
    case "declare":
      frame[node.variable.slot] = operate("+", 0, evaluate(machine, frame, node.operand), node.variable.real);
      return undefined;
    case "assign": {
      const { target, operator } = node;
      const old = operator ? evaluate(machine, frame, target) : 0;
      const value = operate(operator ?? "+", old, evaluate(machine, frame, node.operand), target.real);
      if (target.kind === "variable") frame[target.slot] = value;
      else access(machine, frame, target, value);
      return undefined;
    }
    case "if":
      return executeAll(machine, frame, evaluate(machine, frame, node.test) ? node.yes : node.no);
    case "loop":
      return executeLoop(machine, frame, node);
    case "switch": {
      const value = evaluate(machine, frame, node.test);
      const branch = node.branches.find(({ label }) => !label || evaluate(machine, frame, label) === value);
      return executeAll(machine, frame, branch?.body ?? []);
    }
    case "return":
      return evaluate(machine, frame, node.operand);
    case "break":
    case "continue":
      return node.kind;
  }
}

function executeAll(machine: InterpreterState, frame: number[], body: Statement[]): Exit {
  for (const statement of body) {
    const exit = execute(machine, frame, statement);
    if (exit !== undefined) return exit;
  }
  return undefined;
}

function enter(machine: InterpreterState, values: number[]): number {
  step(machine);
  const { parameters, body, returns } = machine.routine;
  const frame: number[] = [];
  for (const [place, { slot }] of parameters.entries()) frame[slot] = values[place] ?? 0;
  const exit = executeAll(machine, frame, body);
  if (typeof exit === "number") return exit;
  if (returns !== "void") throw UNDEFINED;
  return 0;
}

/** What the C function does with these arguments. Undefined if it overflows, leaves an array or does not end. */
export function interpret(routine: Routine, given: readonly TestArgument[], mutant?: Mutant): CallResult | undefined {
  const memory = given.map((argument) => (Array.isArray(argument) ? [...argument] : argument));
  const values = given.map((argument, place) => (Array.isArray(argument) ? (place + 1) * ARRAY_SPACING : argument));
  try {
    return { returned: enter({ routine, memory, mutant, steps: 0 }, values), after: memory };
  } catch (error) {
    if (error === UNDEFINED) return undefined;
    throw error;
  }
}
