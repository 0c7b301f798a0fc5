import type { ValueChecks } from "./value-checks.js";

interface Flag<Check = unknown> {
  /** How the help shows its value, such as `<n>`. Empty for a flag that takes none. */
  value: string;
  /** Picks the check of its value. The checks are passed in so that `memfloor --help` need not load zod. */
  check(is: ValueChecks): Check;
  help: string;
  /** It is on by default, and is typed as `--no-<name>`. */
  negated?: true;
}

const flag = <Check>(value: string, check: (is: ValueChecks) => Check, help: string): Flag<Check> => ({
  value,
  check,
  help,
});

const SCORING = {
  testset_path: flag("<file>", (is) => is.text, "a decompile-eval or decompile-bench file, as JSON or JSON Lines"),
  data_path: flag("<file>", (is) => is.text, "the same, as the single-GPU script names it"),
  dataset_path: flag("<file>", (is) => is.text, "the same, as decompile-bench names it"),
  output_path: flag("<file>", (is) => is.nonEmptyText, "save the rows with their replies and verdicts"),
  candidate: flag("<fields...>", (is) => is.oneOrMore, "score this field instead of `output`; several are compared"),
  outputs: flag(
    "<files...>",
    (is) => is.oneOrMore,
    "score bare outputs, joined by task and level; several are compared",
  ),
  compare: flag("<files...>", (is) => is.files, "compare files that were scored and saved, each with the first"),
  format: flag(
    "<name>",
    (is) => is.oneOf(["markdown", "latex", "csv"]),
    "print the comparison as markdown, latex or csv",
  ),
  upstream: flag("", (is) => is.onOrOff(false), "give upstream's exact verdicts, to compare with published tables"),
  timeout: flag("<seconds>", (is) => is.seconds(10), "processor time for one test (default: 10)"),
  num_workers: flag(
    "<n>",
    (is) => is.count(1024),
    "how many candidates are built and run at once (default: one per core)",
  ),
  sandbox: {
    ...flag("", (is) => is.onOrOff(true), "run model-written code in view of your files; the results record it"),
    negated: true,
  },
  shard: flag("<K/N>", (is) => is.shard, "do part K of N, counted from 1"),
  merge: flag("<files...>", (is) => is.files, "join the saved shards of one evaluation"),
} satisfies Record<string, Flag>;

const GENERATING = {
  model_path: flag(
    "<model>",
    (is) => is.nonEmptyText,
    "a folder, a GGUF file or a Hugging Face id; with --base_url, the served name",
  ),
  pipeline: flag(
    "<name>",
    (is) => is.oneOf(["vllm", "tgi", "single", "bench"]),
    "whose prompt: vllm, tgi, single or bench (default: the script whose flags you gave)",
  ),
  server: flag(
    "<name>",
    (is) => is.oneOf(["vllm", "tgi", "transformers", "llama-server"]),
    "vllm, tgi, transformers or llama-server (default: the pipeline's)",
  ),
  decompiler: flag(
    "<field>",
    (is) => is.text,
    "the field that goes into the prompt (default: input_asm_prompt, or asm)",
  ),
  repeat: flag("<n>", (is) => is.count(1000), "replies per row (default: 1)"),
  temperature: flag("<t>", (is) => is.amount, "(default: 0)"),
  max_new_tokens: flag("<n>", (is) => is.count(1e6), "(default: 512)"),
  max_total_tokens: flag("<n>", (is) => is.count(1e7), "the context's size (default: the pipeline's)"),
  stop_sequences: flag("<text>", (is) => is.nonEmptyText, "a text that ends a reply"),
  concurrency: flag("<n>", (is) => is.count(1024), "calls in flight"),
  only_save: flag("<0|1>", (is) => is.zeroOrOne, "1 saves the replies without scoring them"),
  gpus: flag("<n>", (is) => is.count(1024), "vLLM's tensor parallelism (default: 1)"),
  gpu_memory_utilization: flag("<share>", (is) => is.share, "for vLLM (default: the pipeline's)"),
  max_num_seqs: flag("<n>", (is) => is.count(1e6), "accepted and unused, as upstream"),
  dtype: flag("<type>", (is) => is.text, "for vLLM, TGI or Transformers"),
  port: flag("<n>", (is) => is.count(65_535), "for TGI (default: a free one)"),
  num_shards: flag("<n>", (is) => is.count(1024), "for TGI"),
  max_input_len: flag("<n>", (is) => is.count(1e7), "for TGI"),
  max_batch_prefill_tokens: flag("<n>", (is) => is.count(1e9), "for TGI"),
};

const RUNNING_SERVER = {
  base_url: flag("<url>", (is) => is.url, "such as http://127.0.0.1:8000/v1"),
  api: flag("<name>", (is) => is.oneOf(["completions", "chat"]), "completions (default) or chat"),
  api_key_env: flag("<name>", (is) => is.text, "the variable that holds its key"),
  price: flag("<input,output>", (is) => is.price, "dollars per million tokens"),
  budget_usd: flag("<dollars>", (is) => is.amount, "the most to spend, over all resumptions"),
};

/** The command's flags and the library's options, named as in LLM4Decompile's scripts. docs/reexec.md describes each. */
export const FLAGS = { ...SCORING, ...GENERATING, ...RUNNING_SERVER };

/** The flags under their headings in the help. */
export const FLAG_GROUPS: Record<string, Record<string, Flag>> = {
  "Options:": SCORING,
  "Generating replies:": GENERATING,
  "Using a server that is already running:": RUNNING_SERVER,
};

/** The flags that mean nothing without a model. */
export const GENERATION_FLAGS = Object.keys({ ...GENERATING, ...RUNNING_SERVER }) as (keyof typeof FLAGS)[];
