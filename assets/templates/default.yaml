# This plan runs as it stands, on three rule-based controls, and costs nothing.
# Edit it, then: memfloor register && memfloor run && memfloor analyze && memfloor figures
format: 1
title: Recall and the memorization floor on three rule-based controls
seed: 0
budget_usd: 0 # a hard cap on all runs together

tiers:
  T1: { levels: [O0, O1, O2, O3, Os] } # 25 textbook functions
  # 20 functions written for memfloor. They are published, so a later model may have seen them.
  # For items that none has, see "memfloor corpus generate".
  T3: { levels: [O0, O3], novel: true }

refiners:
  memoriser: { provider: control, model: memoriser } # knows the tiers that are not novel by heart
  dataflow: { provider: control, model: dataflow } # names each variable by its role
  prior: { provider: control, model: prior } # names by position, and reads no statement
  # mine: { provider: command, command: [python3, refine.py] }
  # served: { provider: openai, model: my-model, base_url: "http://127.0.0.1:8080/v1" }
  # sonnet: { provider: anthropic, model: claude-sonnet-5, thinking: disabled }

runs:
  floor:
    refiners: [memoriser, dataflow, prior]
    tiers: [T1, T3]
    levels: [O0, O3]
    conditions: [intact, alpha, scrambled, twin] # also: opaque, operations, signature, scrambled-typed
    draws: 3 # of each ablation
    repeats: 2 # of each call, which gives the noise line
  # correctness: { kind: execute, of: floor } # needs gcc and bubblewrap

analysis:
  pairings: [match, site, declaration] # the first is primary
  margin_share: 0.25 # a loss shown to be under this share of the gain over chance is "equivalent",
  margin: 0.05 # if it is also under this much of the score

hypotheses:
  recalls-textbook:
    statement: The memoriser control recalls more on the textbook functions than on the novel ones.
    measure: recall
    contrast: tiers
    test: mann-whitney
    direction: greater
    run: floor
    refiner: memoriser
    tiers: [T1, T3]
  needs-dataflow:
    statement: The dataflow control's names get worse when dataflow is destroyed.
    contrast: dataflow
    test: wilcoxon
    direction: greater
    run: floor
    refiner: dataflow
    tiers: T1
  blind-list:
    statement: The prior control's names are within 0.1 of what they score against other items.
    contrast: gain
    test: equivalence
    direction: none
    threshold: 0.1
    run: floor
    refiner: prior
    tiers: T1
