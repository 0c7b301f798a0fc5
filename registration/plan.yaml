format: 1
title: The memorization floor of two small open models
seed: 0
budget_usd: 0

tiers:
  T1: { levels: [O0, O1, O2, O3, Os], items: 25 }
  T3: { levels: [O0, O1, O2, O3, Os], items: 20, novel: true }

refiners:
  dataflow: { provider: control, model: dataflow }
  prior: { provider: control, model: prior }
  # Both models: Q8_0 weights, their own chat template, greedy decoding, on OpenVINO GenAI with bf16 arithmetic
  # behind an OpenAI-style loopback server. The revisions are a10cc1512eab (360M) and 31b70e2e869a (1.7B).
  smollm2-360m:
    provider: openai
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    base_url: "http://127.0.0.1:8360/v1"
    temperature: 0
    max_tokens: 1024
    concurrency: 32
    timeout_s: 7200
  smollm2-1.7b:
    provider: openai
    model: HuggingFaceTB/SmolLM2-1.7B-Instruct
    base_url: "http://127.0.0.1:8170/v1"
    temperature: 0
    max_tokens: 1024
    concurrency: 32
    timeout_s: 7200

instruments:
  differential: { kind: differential }

runs:
  floor-360m: { refiners: [smollm2-360m], tiers: [T1, T3], levels: [O0, O3], conditions: [intact, alpha, scrambled] }
  floor-1.7b: { refiners: [smollm2-1.7b], tiers: [T1, T3], levels: [O0, O3], conditions: [intact, alpha, scrambled] }
  controls: { refiners: [dataflow, prior], tiers: [T1, T3], conditions: [intact, alpha, scrambled] }
  correctness-360m: { kind: execute, of: floor-360m, instruments: [differential] }
  correctness-1.7b: { kind: execute, of: floor-1.7b, instruments: [differential] }
  correctness-controls: { kind: execute, of: controls, instruments: [differential] }

analysis:
  pairings: [declaration, site, match]
  metrics: [cosine, exact, subtoken, accepted]
  unnamed: as-written # the paper's rule, under which this study was registered
  margin: 0.05
  margin_share: 0.25

hypotheses:
  recovery:
    statement: On novel functions, the larger model's names are nearer the source's than Ghidra's are.
    contrast: gain
    test: wilcoxon
    direction: greater
    run: floor-1.7b
    refiner: smollm2-1.7b
    tiers: T3
  floor:
    statement: On novel functions, destroying the identifiers lowers the larger model's naming gain.
    contrast: both
    test: wilcoxon
    direction: greater
    run: floor-1.7b
    refiner: smollm2-1.7b
    tiers: T3
  tier-order:
    statement: The larger model gains more on textbook functions than on novel ones.
    contrast: tiers
    test: [kruskal-wallis, mann-whitney]
    direction: greater
    run: floor-1.7b
    refiner: smollm2-1.7b
    tiers: [T1, T3]
