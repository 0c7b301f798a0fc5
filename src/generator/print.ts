import type { Expression, Operator, Routine, SimpleStatement, Statement, VariableNode } from "./syntax.js";

// Printing runs for every draft, so it uses `switch`, which is faster than ts-pattern and still checked for missing cases.

/** From the lowest precedence to the highest. */
const OPERATOR_RANKS = ["||", "&&", "^", "&", "== !=", "< <= > >=", ">>", "+ -", "* / %"];
const PRECEDENCE = new Map(
  OPERATOR_RANKS.flatMap((group, rank) => group.split(" ").map((operator) => [operator, rank])),
);

/** Whether gcc and most readers want parentheses here although the grammar needs none, as in `a || (b && c)`. */
function isObscure(outer: Operator, inner: Operator): boolean {
  return outer === "||" ? inner === "&&" : ["^", "&", ">>"].includes(outer);
}

function printOperand(operand: Expression, outer: Operator, onRight: boolean, self: string): string {
  const text = printExpression(operand, self);
  if (operand.kind !== "binary") return operand.kind === "conditional" ? `(${text})` : text;
  const lead = (PRECEDENCE.get(operand.operator) ?? 0) - (PRECEDENCE.get(outer) ?? 0);
  return lead < 0 || (lead === 0 && onRight) || isObscure(outer, operand.operator) ? `(${text})` : text;
}

function printExpression(node: Expression, self: string): string {
  const print = (inner: Expression): string => printExpression(inner, self);
  switch (node.kind) {
    case "variable":
      return node.name;
    case "literal":
      return node.character ? `'${node.value === 0 ? "\\0" : String.fromCharCode(node.value)}'` : String(node.value);
    case "element":
      return node.index ? `${node.pointer.name}[${print(node.index)}]` : `*${node.pointer.name}`;
    case "binary": {
      const { left, operator, right } = node;
      return `${printOperand(left, operator, false, self)} ${operator} ${printOperand(right, operator, true, self)}`;
    }
    case "conditional": {
      const [test, yes, no] = [node.test, node.yes, node.no].map((part) =>
        part.kind === "conditional" ? `(${print(part)})` : print(part),
      );
      return `${test} ? ${yes} : ${no}`;
    }
    case "library":
      return `${node.callee}(${node.callee.endsWith("abs") ? "" : "(unsigned char)"}${print(node.argument)})`;
    case "recursion":
      return `${self}(${node.operands.map(print).join(", ")})`;
  }
}

const printTyped = ({ type, name }: VariableNode): string => (type.endsWith("*") ? type + name : `${type} ${name}`);

function printSimple(node: SimpleStatement, self: string): string {
  const value = printExpression(node.operand, self);
  if (node.kind === "declare") return `${printTyped(node.variable)} = ${value}`;
  const { target, operator = "" } = node;
  if (target.kind === "variable" && value === "1" && /^[+-]$/.test(operator)) return target.name + operator + operator;
  return `${printExpression(target, self)} ${operator}= ${value}`;
}

export const indent = (lines: string[]): string[] => lines.map((line) => `    ${line}`);

const needsBraces = (body: Statement[]): boolean => body.length > 1 || body.some((statement) => "test" in statement);

function printBlock(head: string, body: Statement[], self: string, braces = needsBraces(body)): string[] {
  const lines = indent(body.flatMap((statement) => printStatement(statement, self)));
  return braces ? [`${head} {`, ...lines, "}"] : [head, ...lines];
}

function printIf({ test, yes, no }: Extract<Statement, { kind: "if" }>, self: string, lead = ""): string[] {
  const braces = needsBraces(yes) || no.length > 1;
  const first = printBlock(`${lead}if (${printExpression(test, self)})`, yes, self, braces);
  if (no.length === 0) return first;
  const [kept, otherwise] = braces ? [first.slice(0, -1), "} else"] : [first, "else"];
  if (no.length === 1 && no[0]?.kind === "if") return [...kept, ...printIf(no[0], self, `${otherwise} `)];
  return [...kept, ...printBlock(otherwise, no, self, braces)];
}

function printStatement(node: Statement, self: string): string[] {
  switch (node.kind) {
    case "declare":
    case "assign":
      return [`${printSimple(node, self)};`];
    case "if":
      return printIf(node, self);
    case "loop": {
      const test = printExpression(node.test, self);
      const [start, step] = [node.start, node.step].map((part) => (part ? printSimple(part, self) : ""));
      return printBlock(start || step ? `for (${start}; ${test}; ${step})` : `while (${test})`, node.body, self);
    }
    case "switch": {
      const branches = node.branches.flatMap(({ label, body }) => [
        ...printBlock(label ? `case ${printExpression(label, self)}:` : "default:", body, self, false),
        ...(label && body.at(-1)?.kind !== "return" ? indent(["break;"]) : []),
      ]);
      return [`switch (${printExpression(node.test, self)}) {`, ...branches, "}"];
    }
    case "return":
      return [`return ${printExpression(node.operand, self)};`];
    case "break":
    case "continue":
      return [`${node.kind};`];
  }
}

export function printRoutine({ name, returns, parameters, body }: Routine): string {
  const head = `${returns} ${name}(${parameters.map(printTyped).join(", ")})`;
  return `${printBlock(head, body, name, true).join("\n")}\n`;
}
