import type { Price, SpecOf } from "./model-spec.js";

type Thinking = NonNullable<SpecOf<"anthropic" | "google">["thinking"]>;

/** What a vendor publishes about one of its models. */
export interface Listing {
  /** The list price outside batch mode. */
  price: Price;
  maxTokens: number;
  /** The values of `thinking` that the model accepts. */
  thinking: readonly Thinking[];
}

const listing = (input: number, output: number, maxTokens: number, ...thinking: Thinking[]): Listing => ({
  price: { input, output },
  maxTokens,
  thinking,
});

/** As the vendors listed them on 2027-01-02. */
const CATALOG: Record<"anthropic" | "google", ReadonlyMap<string, Listing>> = {
  anthropic: new Map([
    ["claude-haiku-4-5", listing(1, 5, 64_000, "disabled")],
    ["claude-haiku-4-5-20251001", listing(1, 5, 64_000, "disabled")],
    ["claude-sonnet-5", listing(2, 10, 128_000, "disabled", "adaptive")],
    ["claude-sonnet-5-5", listing(2, 10, 128_000, "between_tools", "adaptive")],
    ["claude-opus-5", listing(5, 25, 128_000, "disabled", "adaptive")],
    ["claude-opus-5-5", listing(4, 20, 128_000, "adaptive")],
    ["claude-fable-5-1", listing(10, 50, 128_000, "adaptive")],
  ]),
  google: new Map([
    ["gemini-3.5-flash", listing(1.5, 9, 65_536, "minimal", "low", "medium", "high")],
    ["gemini-3.6-flash", listing(1.5, 7.5, 65_536, "minimal", "low", "medium", "high")],
    ["gemini-3.7-flash", listing(1.5, 7.5, 65_536, "low", "medium", "high")],
  ]),
};

export function listingOf(spec: SpecOf<"anthropic" | "google">): Listing | undefined {
  return CATALOG[spec.provider].get(spec.model.replace(/^models\//, ""));
}
