# The design of Asjad, "A Memorization Floor for LLM Refinement of Decompiled Code" (arXiv:2609.17236).
# The prompts, the rubric and the items are memfloor's own.
# Set ANTHROPIC_API_KEY and GEMINI_API_KEY, and see the worst-case cost with: memfloor run --dry-run
format: 1
title: A replication of the memorization floor
seed: 0
budget_usd: 20 # a hard cap on all runs together

tiers:
  T1: { levels: [O0, O1, O2, O3, Os] }
  # These items are published, so a later model may have seen them. For a clean probe, empty corpus/T3, add
  # "items: 20" here, register, and only then write or generate new ones and run "memfloor corpus seal".
  T3: { levels: [O0, O3], novel: true }

refiners:
  sonnet: { provider: anthropic, model: claude-sonnet-5, thinking: disabled }
  # The paper sets temperature 0, which this model ignores.
  gemini: { provider: google, model: gemini-3.6-flash, thinking: minimal }

judges:
  haiku: { provider: anthropic, model: claude-haiku-4-5-20251001, temperature: 0, max_tokens: 256 }

instruments:
  # The paper used codealign, which failed its gate. It can be plugged in as a command.
  differential: { kind: differential }

runs:
  floor: { refiners: [sonnet, gemini], tiers: [T1, T3], levels: [O0, O3], conditions: [intact, alpha, scrambled] }
  levels: { refiners: [sonnet], tiers: [T1], conditions: [intact] }
  floor-readability: { kind: judge, of: floor, judge: haiku }
  levels-readability: { kind: judge, of: levels, judge: haiku }
  floor-correctness: { kind: execute, of: floor, conditions: [intact, alpha, scrambled] }
  levels-correctness: { kind: execute, of: levels, instruments: [differential] }
  # floor-again: { reexecutes: floor } # section 5.5; it costs as much as floor

subsets:
  first-5: { first: 5 }
  first-12: { first: 12 }

analysis:
  pairings: [declaration, site, match] # the first is primary
  metrics: [cosine, exact, subtoken, accepted]
  baseline: decompiler # the paper's gain, which rewards common names. A caveat says when chance would decide otherwise.
  # The paper's rule. A finding that would not hold under zero-gain is withheld.
  unnamed: as-written

# The paper names its six hypotheses but spells out only some. The others are memfloor's reading.
hypotheses:
  H3-tier:
    statement: The naming gain is larger on textbook functions than on novel ones.
    contrast: tiers
    test: [kruskal-wallis, mann-whitney]
    direction: greater
    run: floor
    refiner: sonnet
    tiers: [T1, T3]
  H3-floor:
    # The paper registered this on five items, where the test cannot reach its alpha. Here it takes the whole tier.
    statement: On novel functions, the naming gain falls when the identifiers are destroyed.
    contrast: both
    test: wilcoxon
    direction: greater
    run: floor
    refiner: sonnet
    tiers: T3
  H1-readability:
    statement: The gain in readability grows with the optimisation level.
    measure: readability
    contrast: trend
    test: wilcoxon
    direction: greater
    threshold: 0.1 # points per level; a slope shown to be under this refutes it
    run: levels
    refiner: sonnet
    tiers: T1
  H1-correctness:
    statement: The gain in graded correctness falls with the optimisation level.
    measure: correctness
    instrument: differential
    contrast: trend
    test: wilcoxon
    direction: less
    run: levels
    refiner: sonnet
    tiers: T1
  H1-divergence:
    statement: The gains in readability and in correctness move apart with the optimisation level.
    measure: divergence
    instrument: differential
    contrast: trend
    test: wilcoxon
    direction: greater
    requires: [H1-correctness]
    run: levels
    refiner: sonnet
    tiers: T1
  H2:
    statement: Refinement lowers graded correctness.
    measure: correctness
    instrument: differential
    contrast: gain
    test: wilcoxon
    direction: less
    run: levels
    refiner: sonnet
    tiers: T1
