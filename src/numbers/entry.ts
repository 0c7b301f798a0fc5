import type { Standing } from "../base/vocabulary.js";

/** Null is a quantity that the data leave undefined. A text is a label, a verdict or a listing. */
export type Value = number | string | null;

export interface Superseded {
  value: Value;
  reason: string;
}

/** One reported number, with its provenance. */
export interface Entry {
  /** A family, its dimensions and a statistic, joined by `/`. */
  key: string;
  value: Value;
  /** The number of units behind the value: items, unless the family says otherwise. */
  n: number | null;
  /** `published` marks a value that the paper prints. */
  standing: Standing | "published";
  producer: string;
  /** Run ids, such as `0001-floor`. */
  runs: string[];
  /** Short digests of what the producer read, by name: `registration`, each run's id, `embedder`. */
  inputs: Record<string, string>;
  /** Earlier values, oldest first. */
  superseded?: Superseded[];
}

/** What NUMBERS.md holds. */
export interface NumberMap {
  title: string;
  /** Whose numbers these are. `published` is the paper's printed values. */
  origin: "study" | "published";
  entries: Entry[];
}
