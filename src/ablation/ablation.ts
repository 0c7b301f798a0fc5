/**
 * What the file of a condition exports. The plan and `--help` load every such file to learn its name, so it must not
 * import the readers of C functions. What it needs from them comes to it in a `NamedText`.
 */

import type { CFunction } from "../c/functions.js";
import type { LocalDeclaration } from "../c/locals.js";
import type { Definition } from "../c/outline.js";
import type { Token } from "../c/tokens.js";
import type { Dialect } from "../decompilers/dialect.js";
import type { Survival } from "./survival.js";

export type Random = () => number;

export interface NamedFunction {
  definition: Definition;
  /** Its name, return type, parameters and locals. */
  declared: CFunction;
  /** The statements that declare its locals. */
  declarations: LocalDeclaration[];
}

/** Decompiled text, with its functions and its synthetic identifiers found. */
export interface NamedText {
  text: string;
  dialect: Dialect;
  /** Every token, comments included. */
  tokens: Token[];
  functions: NamedFunction[];
  /** Each occurrence of a synthetic identifier, by its index in `tokens`. */
  synthetic: ReadonlyMap<number, Token>;
}

/** What a comparison of one input with its ablated text shows. */
export interface InputCheck {
  survival: Survival;
  /** How the ablated text breaks the condition, if it does. It completes the sentence "In input 3 it ...". */
  fault?: string;
}

export interface PooledCheck {
  /** `reported` is for a condition that has no pass mark. */
  status: "pass" | "fail" | "reported";
  detail: string;
  band?: [number, number];
}

export interface Ablation<Check extends InputCheck = InputCheck> {
  /** The condition's name in plans, in number keys and on the command line. */
  name: string;
  /** What its input is, in a few words, for the readers of the report and the explorer. */
  description: string;
  /** Conditions and their contrasts are listed in ascending order of this. */
  order: number;
  /** Each contrast is the score under the condition `from` minus the score under this one. */
  contrasts: readonly { name: string; from: string }[];
  /** Whether it claims to reach every made-up name. Its check then fails on a text where one is out of reach. */
  renames?: true;
  /** Whether it gives all uses of a name the same new name. A function and its callees then agree on the names they share. */
  keepsLinks?: true;
  /**
   * Replace the statements token for token. If their number of tokens changes, site pairing goes by position.
   * `earlier` are the earlier draws of this text, for a condition that must not repeat itself.
   */
  transform(intact: NamedText, random: Random, earlier: readonly string[]): string;
  /** Compares the two texts, without knowing how `transform` works. `read` reads a text in the same dialect. */
  checkInput(intact: NamedText, ablated: string, read: (text: string) => NamedText): Check;
  /** Takes the place of `checkInput` for the text of a function's callees, if that is not simply one more input. */
  checkCallees?(intact: NamedText, ablated: string): Check;
  /** Judges a tier in which no input has a fault. `survival` is pooled over all its inputs. */
  checkTier(tier: { inputs: readonly Check[]; survival: Survival }, random: Random): PooledCheck;
}
