import { present, unique } from "../base/collections.js";
import type { Dice } from "../base/dice.js";
import type { Difficulty } from "../corpus/item.js";
import type { Argument } from "./interpret.js";
import { type Expression, literal, type Variable } from "./syntax.js";
import type { Theme } from "./themes.js";

export type Span = readonly [low: number, high: number];

/** The source of one test call's arguments. Its sizes are shared, so that an array and its length agree. */
export interface Sampler {
  length: number;
  rows: number;
  columns: number;
  /** Often one of the function's constants or of this call's other numbers, where comparisons turn. */
  number(span: Span): number;
  character(): number;
  text(): number[];
}

export type Sample = (sampler: Sampler) => Argument;

/** A function while it is being written: its variables so far, and the size that it aims for. */
export class Draft {
  readonly parameters: { variable: Variable; sample: Sample }[] = [];
  /** Each variable's name, with another name for the same role. */
  readonly synonyms = new Map<string, string>();
  /** Set when a role had no name left, which spoils the draft. */
  outOfNames = false;
  /** The C type of the theme's amounts. */
  type: "int" | "long" | "double" = "int";

  constructor(
    readonly dice: Dice,
    readonly theme: Theme,
    readonly aim: Difficulty,
  ) {}

  get whole(): boolean {
    return this.type !== "double";
  }

  get spareParameters(): number {
    return this.aim.parameters - this.parameters.length;
  }

  get spareLocals(): number {
    return this.aim.locals - (this.synonyms.size - this.parameters.length);
  }

  /** `names` lists, with spaces between, two or more names that all describe the variable's role. */
  local(names: string, type: string = this.type): Variable {
    const fitting = unique(names.split(" "));
    const free = fitting.filter((name) => !this.synonyms.has(name));
    const name = this.dice.pick(free.length > 0 ? free : fitting);
    return this.variable(name, this.dice.pick(fitting.filter((other) => other !== name)), type);
  }

  private variable(name: string, synonym: string, type: string): Variable {
    const slot = this.synonyms.size;
    this.outOfNames ||= this.synonyms.has(name);
    this.synonyms.set(name, synonym);
    return { kind: "variable", real: type.includes("double"), name, type, slot };
  }

  /** The counters of nested loops, named in one style. Each style lists a name for every loop. */
  counters(count: number, ...styles: string[]): Variable[] {
    const style = this.dice.pick(styles);
    const other = this.dice.pick(styles.filter((candidate) => candidate !== style)).split(" ");
    const names = style.split(" ").slice(0, count);
    return names.map((name, depth) => this.variable(name, present(other[depth]), "int"));
  }

  parameter(names: string, type: string, sample: Sample): Variable {
    const variable = this.local(names, type);
    this.parameters.push({ variable, sample });
    return variable;
  }

  /** A number that tunes the function: a parameter while the draft wants more of them, and then a constant. */
  setting(names: string, span: Span, type: string = this.type): Expression {
    if (this.spareParameters <= 0) return literal(this.dice.between(...span));
    return this.parameter(names, type, (sampler) => sampler.number(span));
  }

  /** Always a constant, so never zero. For doubles it is a power of two, which keeps their arithmetic exact. */
  divisor(): number {
    return this.dice.pick(this.whole ? [2, 3, 4, 5, 6, 8, 10] : [2, 4, 8]);
  }
}
