import { present, unique } from "../base/collections.js";
import type { Dice } from "../base/dice.js";
import type { Difficulty } from "../corpus/item.js";
import type { TestArgument } from "./interpret.js";
import { type Expression, literal, type VariableNode } from "./syntax.js";
import type { Theme } from "./themes.js";

export type ValueRange = readonly [low: number, high: number];

/** Draws the arguments of one test call. They all see the same sizes, so that an array and its length agree. */
export interface Sampler {
  length: number;
  rows: number;
  columns: number;
  /** Often close to a constant of the function or to another number of this call, since comparisons flip there. */
  number(span: ValueRange): number;
  character(): number;
  text(): number[];
}

export type Sample = (sampler: Sampler) => TestArgument;

/** A function while it is being written: its variables so far, and the size that it aims for. */
export class FunctionDraft {
  readonly parameters: { variable: VariableNode; sample: Sample }[] = [];
  /** Each variable's name, with another name for the same role. */
  readonly synonyms = new Map<string, string>();
  /** Set if every name that suits some variable was already taken. Such a draft is thrown away. */
  outOfNames = false;
  /** The C type of the theme's amounts. */
  type: "int" | "long" | "double" = "int";

  constructor(
    readonly dice: Dice,
    readonly theme: Theme,
    readonly aim: Difficulty,
  ) {}

  /** Whether the function computes with integers. */
  get whole(): boolean {
    return this.type !== "double";
  }

  /** How many more parameters it needs to reach its aim. */
  get spareParameters(): number {
    return this.aim.parameters - this.parameters.length;
  }

  get spareLocals(): number {
    return this.aim.locals - (this.synonyms.size - this.parameters.length);
  }

  /** `names` lists, with spaces between, two or more names that all describe the variable's role. */
  local(names: string, type: string = this.type): VariableNode {
    const fitting = unique(names.split(" "));
    const free = fitting.filter((name) => !this.synonyms.has(name));
    const name = this.dice.pick(free.length > 0 ? free : fitting);
    return this.variable(name, this.dice.pick(fitting.filter((other) => other !== name)), type);
  }

  private variable(name: string, synonym: string, type: string): VariableNode {
    const slot = this.synonyms.size;
    this.outOfNames ||= this.synonyms.has(name);
    this.synonyms.set(name, synonym);
    return { kind: "variable", real: type.includes("double"), name, type, slot };
  }

  /** The counters of nested loops, named in one style. Each style lists a name for every loop. */
  counters(count: number, ...styles: string[]): VariableNode[] {
    const style = this.dice.pick(styles);
    const other = this.dice.pick(styles.filter((candidate) => candidate !== style)).split(" ");
    const names = style.split(" ").slice(0, count);
    return names.map((name, depth) => this.variable(name, present(other[depth]), "int"));
  }

  parameter(names: string, type: string, sample: Sample): VariableNode {
    const variable = this.local(names, type);
    this.parameters.push({ variable, sample });
    return variable;
  }

  /** A number such as a limit or a rate: a parameter if the draft needs more, else a constant. */
  setting(names: string, span: ValueRange, type: string = this.type): Expression {
    if (this.spareParameters <= 0) return literal(this.dice.between(...span));
    return this.parameter(names, type, (sampler) => sampler.number(span));
  }

  /** A constant, since a parameter could be zero. For doubles it is a power of two, so that nothing is rounded. */
  divisor(): number {
    return this.dice.pick(this.whole ? [2, 3, 4, 5, 6, 8, 10] : [2, 4, 8]);
  }
}
