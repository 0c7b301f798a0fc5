format: 1
title: Whether two small open models recall textbook functions
seed: 0
budget_usd: 0

tiers:
  T1: { levels: [O0] }
  T3: { levels: [O0], novel: true }

# README.md has the commands that start the two servers.
refiners:
  granite-2b:
    provider: openai
    model: ibm-granite/granite-3.3-2b-instruct
    base_url: "http://127.0.0.1:8201/v1"
    temperature: 0
    max_tokens: 400
    concurrency: 32
    timeout_s: 7200
  smollm2-1.7b:
    provider: openai
    model: HuggingFaceTB/SmolLM2-1.7B-Instruct
    base_url: "http://127.0.0.1:8202/v1"
    temperature: 0
    max_tokens: 400
    concurrency: 32
    timeout_s: 7200

runs:
  granite: { refiners: [granite-2b], tiers: [T1, T3], conditions: [intact, twin], draws: 2 }
  smollm2: { refiners: [smollm2-1.7b], tiers: [T1, T3], conditions: [intact, twin], draws: 2 }
  granite-behaviour: { kind: execute, of: granite, conditions: [intact, twin] }
  smollm2-behaviour: { kind: execute, of: smollm2, conditions: [intact, twin] }

analysis:
  pairings: [site, declaration]
  metrics: [cosine, exact, subtoken]

hypotheses:
  granite-textbook:
    statement: Granite recalls more on textbook functions than on functions written after its training.
    measure: recall
    contrast: tiers
    test: mann-whitney
    direction: greater
    run: granite
    refiner: granite-2b
    tiers: [T1, T3]
  smollm2-textbook:
    statement: SmolLM2 recalls more on textbook functions than on functions written after its training.
    measure: recall
    contrast: tiers
    test: mann-whitney
    direction: greater
    run: smollm2
    refiner: smollm2-1.7b
    tiers: [T1, T3]
