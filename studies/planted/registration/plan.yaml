format: 1
title: Twins on a model that was made to memorise half of the items
seed: 0
budget_usd: 0

# split.py dealt the items. train.py tunes the model on the first tier, after this plan is registered.
tiers:
  planted: { levels: [O0], items: 22 }
  held-out: { levels: [O0], items: 23, novel: true }

# README.md has the commands that start the servers.
refiners:
  tuned:
    provider: openai
    model: tuned
    base_url: "http://127.0.0.1:8203/v1"
    temperature: 0
    max_tokens: 320
    concurrency: 48
    timeout_s: 7200
  untuned:
    provider: openai
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    base_url: "http://127.0.0.1:8204/v1"
    temperature: 0
    max_tokens: 320
    concurrency: 48
    timeout_s: 7200
  # The same training on the held-out tier. It tests the rule for single items, which changed after the first runs.
  swapped:
    provider: openai
    model: swapped
    base_url: "http://127.0.0.1:8205/v1"
    temperature: 0
    max_tokens: 320
    concurrency: 48
    timeout_s: 7200

runs:
  twins-tuned: { refiners: [tuned], tiers: [planted, held-out], conditions: [intact, twin], draws: 4 }
  floor-tuned: { refiners: [tuned], tiers: [planted, held-out], conditions: [intact, alpha, scrambled] }
  twins-untuned: { refiners: [untuned], tiers: [planted, held-out], conditions: [intact, twin], draws: 4 }
  floor-untuned: { refiners: [untuned], tiers: [planted, held-out], conditions: [intact, alpha, scrambled] }
  behaviour-tuned: { kind: execute, of: twins-tuned, conditions: [intact, twin] }
  behaviour-untuned: { kind: execute, of: twins-untuned, conditions: [intact, twin] }
  twins-swapped: { refiners: [swapped], tiers: [planted, held-out], conditions: [intact, twin], draws: 4 }

hypotheses:
  caught:
    statement: The tuned model recalls the planted items.
    measure: recall
    contrast: gain
    test: t
    direction: greater
    run: twins-tuned
    refiner: tuned
    tiers: planted
  only-planted:
    statement: The tuned model recalls the planted items more than the held-out ones.
    measure: recall
    contrast: tiers
    test: mann-whitney
    direction: greater
    run: twins-tuned
    refiner: tuned
    tiers: [planted, held-out]
