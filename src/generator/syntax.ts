/* The part of C that generated functions are written in: a tree that can be both printed and run. */

export type Comparison = "<" | "<=" | ">" | ">=" | "==" | "!=";
export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "&" | "^" | ">>";
export type Operator = Comparison | Arithmetic | "&&" | "||";
export type Library = "abs" | "labs" | "isdigit" | "isalpha" | "isupper" | "isspace" | "toupper" | "tolower";

/** `real` says that a value, or what a pointer points to, is a double. */
export interface Variable {
  kind: "variable";
  real: boolean;
  name: string;
  type: string;
  slot: number;
}

export interface Element {
  kind: "element";
  real: boolean;
  pointer: Variable;
  /** Absent in `*pointer`. */
  index?: Expression;
}

export type Expression =
  | Variable
  | Element
  | { kind: "literal"; real: false; value: number; character: boolean }
  | { kind: "binary"; real: boolean; operator: Operator; left: Expression; right: Expression }
  | { kind: "conditional"; real: boolean; test: Expression; yes: Expression; no: Expression }
  | { kind: "library"; real: false; callee: Library; argument: Expression }
  | { kind: "recursion"; real: boolean; operands: Expression[] };

export type Simple =
  | { kind: "declare"; variable: Variable; operand: Expression }
  | { kind: "assign"; target: Variable | Element; operator?: Arithmetic; operand: Expression };

export type Statement =
  | Simple
  | { kind: "if"; test: Expression; yes: Statement[]; no: Statement[] }
  | { kind: "loop"; start?: Simple; test: Expression; step?: Simple; body: Statement[] }
  /** The last branch, which has no label, is the default. None falls through. */
  | { kind: "switch"; test: Expression; branches: { label?: Expression; body: Statement[] }[] }
  | { kind: "return"; operand: Expression }
  | { kind: "break" | "continue" };

export interface Routine {
  name: string;
  returns: string;
  parameters: Variable[];
  body: Statement[];
}

export type Operand = Expression | number;

export function literal(value: Operand): Expression {
  return typeof value === "number" ? { kind: "literal", real: false, value, character: false } : value;
}

export function character(text: string): Expression {
  return { kind: "literal", real: false, value: text.charCodeAt(0), character: true };
}

export function op(first: Operand, operator: Operator, second: Operand): Expression {
  const [left, right] = [literal(first), literal(second)];
  if (operator === "-" && right.kind === "literal" && right.value < 0) return op(left, "+", -right.value);
  return { kind: "binary", real: "+-*/".includes(operator) && (left.real || right.real), operator, left, right };
}

export function either(test: Expression, first: Operand, second: Operand): Expression {
  const [yes, no] = [literal(first), literal(second)];
  return { kind: "conditional", real: yes.real || no.real, test, yes, no };
}

export function at(pointer: Variable, index?: Operand): Element {
  return { kind: "element", real: pointer.real, pointer, index: index === undefined ? undefined : literal(index) };
}

export function call(callee: Library, argument: Expression): Expression {
  return { kind: "library", real: false, callee, argument };
}

export function declare(variable: Variable, value: Operand): Simple {
  return { kind: "declare", variable, operand: literal(value) };
}

export function assign(target: Variable | Element, value: Operand): Simple {
  return { kind: "assign", target, operand: literal(value) };
}

export function update(target: Variable | Element, operator: Arithmetic, value: Operand): Simple {
  return { kind: "assign", target, operator, operand: literal(value) };
}

export function when(test: Expression, yes: Statement[], no: Statement[] = []): Statement {
  return { kind: "if", test, yes, no };
}

/** A `while` loop when it has neither start nor step. */
export function loop(
  start: Simple | undefined,
  test: Expression,
  step: Simple | undefined,
  body: Statement[],
): Statement {
  return { kind: "loop", start, test, step, body };
}

export function give(value: Operand): Statement {
  return { kind: "return", operand: literal(value) };
}
