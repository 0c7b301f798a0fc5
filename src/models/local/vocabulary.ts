import * as z from "zod";
import { range } from "../../base/collections.js";
import { readSettings, unconvertible } from "./convertible.js";
import type { GgufMetadata } from "./gguf.js";

/** llama.cpp has its ways of splitting text built in, by name. These are the steps that each name stands for. */
const PRE_TOKENIZERS = new Map([
  [["words"].join(), "gpt-2"],
  [["digits", "words"].join(), "smollm"],
  [
    ["[\r\n]", "\\s?\\p{L}+", "\\s?\\p{P}+", "[\u4e00-\u9fa5\u0800-\u4e00\uac00-\ud7ff]+", "digits", "bytes"].join(),
    "deepseek-coder",
  ],
]);

const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5 };

const step = z.discriminatedUnion("type", [
  z.object({ type: z.literal("Digits"), individual_digits: z.literal(true) }),
  z.object({ type: z.literal("ByteLevel"), add_prefix_space: z.literal(false), use_regex: z.boolean().default(true) }),
  z.object({
    type: z.literal("Split"),
    pattern: z.object({ Regex: z.string() }),
    behavior: z.literal("Isolated"),
    invert: z.literal(false),
  }),
]);

function describeStep(it: z.infer<typeof step>): string {
  if (it.type === "Split") return it.pattern.Regex;
  if (it.type === "Digits") return "digits";
  return it.use_regex ? "words" : "bytes";
}

const id = z.int().nonnegative();
const never = z.literal(false).optional();
const empty = z.literal("").nullish();

/** What goes around a text: nothing, or special tokens by their content. */
const template = z.array(z.object({ SpecialToken: z.object({ id: z.string() }).optional() }));
const processor = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ByteLevel") }),
  z.object({ type: z.literal("TemplateProcessing"), single: template }),
]);

const tokenizerShape = z.object({
  model: z.object({
    type: z.literal("BPE"),
    byte_fallback: never,
    ignore_merges: never,
    continuing_subword_prefix: empty,
    end_of_word_suffix: empty,
    vocab: z.record(z.string(), id),
    merges: z.array(z.union([z.string(), z.tuple([z.string(), z.string()]).transform((pair) => pair.join(" "))])),
  }),
  normalizer: z.object({ type: z.literal("Sequence"), normalizers: z.tuple([]) }).nullish(),
  pre_tokenizer: z.union([
    z.object({ type: z.literal("Sequence"), pretokenizers: z.array(step) }).transform((it) => it.pretokenizers),
    step.transform((it) => [it]),
  ]),
  post_processor: processor.nullish(),
  added_tokens: z.array(
    z.object({ id, content: z.string(), special: z.boolean(), lstrip: never, rstrip: never, single_word: never }),
  ),
});

const tokenName = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]);

const configShape = z.object({
  bos_token: tokenName.nullish(),
  eos_token: tokenName,
  add_bos_token: z.boolean().nullish(),
  add_eos_token: z.literal(false).nullish(),
  chat_template: z.string().nullish(),
});

type Tokenizer = z.infer<typeof tokenizerShape>;

export interface Vocabulary {
  metadata: GgufMetadata;
  chatTemplate: string | undefined;
}

/** A byte-level BPE tokenizer in llama.cpp's terms. `size` is the model's, which may leave ids unused. */
export function readVocabulary(paths: { tokenizer: string; config: string }, size: number): Vocabulary {
  const tokenizer = readSettings(paths.tokenizer, tokenizerShape);
  const config = readSettings(paths.config, configShape);
  const splitting = PRE_TOKENIZERS.get(tokenizer.pre_tokenizer.map(describeStep).join());
  if (!splitting) throw unconvertible(`its pre-tokenizer is none of ${[...PRE_TOKENIZERS.values()].join(", ")}`);

  const { tokens, types } = tokenTable(tokenizer, size);
  const idOf = (token: string): { uint32: number } => {
    if (!tokens.includes(token)) throw unconvertible(`the token ${token} is not in its vocabulary`);
    return { uint32: tokens.indexOf(token) };
  };
  const bos = config.bos_token ?? config.eos_token;
  const metadata: GgufMetadata = {
    "tokenizer.ggml.model": { string: "gpt2" },
    "tokenizer.ggml.pre": { string: splitting },
    "tokenizer.ggml.tokens": { strings: tokens },
    "tokenizer.ggml.token_type": { int32s: types },
    "tokenizer.ggml.merges": { strings: tokenizer.model.merges },
    "tokenizer.ggml.bos_token_id": idOf(bos),
    "tokenizer.ggml.eos_token_id": idOf(config.eos_token),
    "tokenizer.ggml.add_bos_token": { bool: startsWithBos(tokenizer, bos) || config.add_bos_token === true },
  };
  return { metadata, chatTemplate: config.chat_template ?? undefined };
}

function tokenTable({ model, added_tokens }: Tokenizer, size: number): { tokens: string[]; types: number[] } {
  const tokens = range(size).map((index) => `[PAD${index}]`);
  const types = tokens.map(() => TOKEN_TYPE.unused);
  const place = (index: number, token: string, type: number): void => {
    if (index >= size) throw unconvertible(`its tokenizer has more tokens than the model's ${size}`);
    tokens[index] = token;
    types[index] = type;
  };
  for (const [token, index] of Object.entries(model.vocab)) place(index, token, TOKEN_TYPE.normal);
  for (const added of added_tokens) {
    place(added.id, added.content, added.special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined);
  }
  return { tokens, types };
}

function startsWithBos({ post_processor }: Tokenizer, bos: string): boolean {
  if (post_processor?.type !== "TemplateProcessing") return false;
  const pieces = post_processor.single.map((piece) => piece.SpecialToken?.id ?? "");
  const added = pieces.join("");
  if (added !== "" && (added !== bos || pieces[0] !== bos))
    throw unconvertible(`its tokenizer adds ${added} to a text`);
  return added !== "";
}
