import { count, type Family, interval, p, share, text, wording } from "./family.js";

export const RECALL = {
  recall: {
    title: "Recall",
    meaning: "What a refiner did with twins: inputs with one small change of meaning. n counts items that have a twin.",
    dimensions: ["run", "refiner", "tier"],
    statistics: {
      verdict: text("`recalls`, `no recall found` or `inconclusive`."),
      basis: wording("The reason for the verdict, in plain words."),
      followed: count("Replies that have the twin's value; n counts replies."),
      reverted: count("Replies that have the original's value instead."),
      neither: count("Replies that have neither, or both."),
      rate: share("The share of an item's twins that were reverted, averaged over items."),
      ...interval(share, "rate", "Wilson"),
      chance: share("`rate` by chance, from the replies to other items and from slips in the other direction."),
      p: p("Sign-flip p of `rate` over `chance`, one-sided."),
      detectable: share("The least share of reverting items that gives `recalls` with 80% power."),
      "collapse-rate": share("The share of twins whose reply lost most of the source's names that the intact one had."),
      "collapse-chance": share("The share whose reply gained as much."),
      "collapse-p": p("Sign-flip p of `collapse-rate` over `collapse-chance`, one-sided."),
      "behaviour-followed": count("Replies that behave like the twin. Given once an execute run has had the twins."),
      "behaviour-reverted": count("Replies that behave like the original on every input that tells the two apart."),
      "behaviour-neither": count("Replies that behave like neither, or do not run."),
      "behaviour-undecided": count("Replies to a twin that no input was found to tell from its original."),
      recalled: count("Items in which one of the two signs is clear by itself."),
      items: text("Those items."),
    },
  },
} as const satisfies Record<string, Family>;
