import type * as z from "zod";
import type { Model, OpenOptions } from "./model.js";
import type { Price } from "./shared-keys.js";

/** What is known of a model from the plan alone, without opening it. */
export interface ModelProfile {
  kind: "control" | "command" | "model";
  /** How reports and messages name the model. */
  label: string;
  /** Who receives the prompts. Absent when they stay on this machine. */
  host?: string;
  /** The environment variables that may hold the model's key. No other model's process gets them. */
  keyVariables: readonly string[];
  /** What a call is billed at. Undefined when that is unknown, and then no run starts. */
  price: Price | undefined;
  /** True for a model that is loaded into this machine's memory. Such models take turns. */
  runsAlone?: boolean;
}

/** A sentence that says what is wrong with a setting and what to write instead, or `false` if nothing is. */
export type SettingProblem = string | false;

/** One kind of refiner or judge. Its file is loaded by every command, so it loads an SDK only inside `open`. */
export interface Provider<Keys extends z.ZodObject = z.ZodObject> {
  /** The keys that a plan may give. `provider` is among them, and is the provider's name as a literal. */
  keys: Keys;
  profile(spec: z.output<Keys>): ModelProfile;
  /** Checks for settings that the model would reject or ignore. */
  problems?(spec: z.output<Keys>): SettingProblem[];
  /** Gets the model ready without calling it. */
  open(spec: z.output<Keys>, options: OpenOptions): Promise<Model>;
}

/** Gives each method's `spec` the type that `keys` parses to. */
export const defineProvider = <Keys extends z.ZodObject>(provider: Provider<Keys>): Provider<Keys> => provider;

export const FREE: Price = { input: 0, output: 0 };
