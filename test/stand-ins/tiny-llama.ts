import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../../src/base/collections.js";
import { seededRandom } from "../../src/base/random.js";

const isVisible = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const hidden = range(256).filter((byte) => !isVisible(byte));
/** Byte-level BPE spells each byte as one visible character. */
const BYTES = range(256).map((byte) => String.fromCharCode(isVisible(byte) ? byte : 256 + hidden.indexOf(byte)));

/** Some join what one pre-tokenizer keeps together and another keeps apart. */
const MERGES = [
  "i n",
  "in t",
  "Ġ Ġ",
  "1 0",
  "Ġ *",
  "Ġ* (",
  ") ;",
  "); Ċ",
  "Ċ ĠĠ",
  "+ +",
  "_ 1",
  "Ġ =",
  "= =",
  "Ġ 1",
  "( *",
];
const TOKENS = [...BYTES, ...MERGES.map((merge) => merge.replace(" ", ""))];
const SPECIAL = ["<s>", "</s>"];

const byteLevel = (use_regex) => ({ type: "ByteLevel", add_prefix_space: false, trim_offsets: true, use_regex });
const digits = { type: "Digits", individual_digits: true };
const split = (Regex) => ({ type: "Split", pattern: { Regex }, behavior: "Isolated", invert: false });
const sequence = (...pretokenizers) => ({ type: "Sequence", pretokenizers });

const piece = (id, type_id = 0) => ({ Sequence: { id, type_id } });
const bos = { SpecialToken: { id: "<s>", type_id: 0 } };

/** Each follows a real family in what the converter has to get right. */
export const FAMILIES = {
  smollm: {
    dtype: "BF16",
    config: { tie_word_embeddings: true },
    tokenizer: { pre_tokenizer: sequence(digits, byteLevel(true)) },
  },
  "gpt-2": {
    dtype: "F32",
    config: { head_dim: 32, rope_parameters: { rope_type: "default", rope_theta: 50 } },
    tokenizer: { pre_tokenizer: byteLevel(true) },
  },
  "deepseek-coder": {
    dtype: "F16",
    shards: 2,
    config: { rope_theta: 100_000, rope_scaling: { type: "linear", factor: 4 } },
    tokenizer: {
      normalizer: { type: "Sequence", normalizers: [] },
      pre_tokenizer: sequence(
        ...["[\r\n]", "\\s?\\p{L}+", "\\s?\\p{P}+", "[\u4e00-\u9fa5\u0800-\u4e00\uac00-\ud7ff]+"].map(split),
        digits,
        byteLevel(false),
      ),
      post_processor: {
        type: "TemplateProcessing",
        single: [bos, piece("A")],
        pair: [bos, piece("A"), piece("B", 1)],
        special_tokens: { "<s>": { id: "<s>", ids: [TOKENS.length], tokens: ["<s>"] } },
      },
    },
  },
};

/** The weights have few enough digits, and are far enough from zero, for all three types to hold them exactly. */
function encode(values, dtype) {
  const single = Float32Array.from(values);
  if (dtype === "F32") return Buffer.from(single.buffer);
  const half = (bits) =>
    bits << 1 === 0 ? 0 : ((bits >>> 16) & 0x8000) | (((bits & 0x7fffffff) >>> 13) - (112 << 10));
  return Buffer.from(
    Uint16Array.from(new Uint32Array(single.buffer), dtype === "F16" ? half : (bits) => bits >>> 16).buffer,
  );
}

function safetensors(tensors, dtype) {
  const data = tensors.map(({ values }) => encode(values, dtype));
  let offset = 0;
  const entries = tensors.map(({ name, shape }, index) => {
    offset += data[index].length;
    return [name, { dtype, shape, data_offsets: [offset - data[index].length, offset] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: { format: "pt" }, ...Object.fromEntries(entries) }));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, ...data]);
}

function weights({ hidden_size: width, vocab_size, head_dim = 16, tie_word_embeddings }) {
  const tensor = (name, shape, value) => {
    const random = seededRandom("tiny llama", name);
    const draw = () => Math.round(64 * random() - 32) / 64;
    const values = range(shape.reduce((a, b) => a * b)).map((index) => value(draw(), index));
    return { name: `${name}.weight`, shape, values };
  };
  const norm = (name) => tensor(name, [width], (draw) => 1 + draw);
  const matrix = (name, rows, columns) => tensor(name, [rows, columns], (draw) => draw / 2);
  // Only letters can win, so that a reply is text and runs to its limit.
  const isLetter = (index) => /^[A-Za-z]+$/.test(TOKENS[Math.floor(index / width)] ?? "");
  const table = (name) => tensor(name, [vocab_size, width], (draw, index) => (isLetter(index) ? draw : draw / 16));
  const layer = (prefix) => [
    norm(`${prefix}.input_layernorm`),
    matrix(`${prefix}.self_attn.q_proj`, 4 * head_dim, width),
    matrix(`${prefix}.self_attn.k_proj`, 2 * head_dim, width),
    matrix(`${prefix}.self_attn.v_proj`, 2 * head_dim, width),
    matrix(`${prefix}.self_attn.o_proj`, width, 4 * head_dim),
    norm(`${prefix}.post_attention_layernorm`),
    matrix(`${prefix}.mlp.gate_proj`, 96, width),
    matrix(`${prefix}.mlp.up_proj`, 96, width),
    matrix(`${prefix}.mlp.down_proj`, width, 96),
  ];
  const head = tie_word_embeddings ? [] : [table("lm_head")];
  return [
    table("model.embed_tokens"),
    ...layer("model.layers.0"),
    ...layer("model.layers.1"),
    norm("model.norm"),
    ...head,
  ];
}

/**
 * Writes a Llama model of two layers and seeded random weights into `folder`, as Transformers would save it. It says
 * nothing sensible, but a real server loads and runs it in a moment. `changes` is merged into its three JSON files.
 */
export function tinyLlama(folder, family = "smollm", changes = {}) {
  const { dtype, shards, ...own } = FAMILIES[family];
  const config = {
    architectures: ["LlamaForCausalLM"],
    model_type: "llama",
    hidden_size: 64,
    intermediate_size: 96,
    num_hidden_layers: 2,
    num_attention_heads: 4,
    num_key_value_heads: 2,
    max_position_embeddings: 8192,
    vocab_size: 288,
    bos_token_id: TOKENS.length,
    eos_token_id: TOKENS.length + 1,
    ...own.config,
  };
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false, special: true };
  const tensors = weights(config);
  const files = {
    "config.json": { ...config, ...changes.config },
    "tokenizer.json": {
      version: "1.0",
      added_tokens: SPECIAL.map((content, index) => ({ id: TOKENS.length + index, content, ...flags })),
      decoder: byteLevel(true),
      model: { type: "BPE", vocab: Object.fromEntries(TOKENS.map((token, id) => [token, id])), merges: MERGES },
      ...own.tokenizer,
      ...changes.tokenizer,
    },
    "tokenizer_config.json": {
      bos_token: "<s>",
      eos_token: { __type: "AddedToken", content: "</s>" },
      chat_template:
        "{% for message in messages %}{{ message['role'] + ': ' + message['content'] + '\n' }}{% endfor %}assistant:",
      ...changes.tokenizerConfig,
    },
  };
  const shardOf = (index) => (shards ? `model-${index % shards}.safetensors` : "model.safetensors");
  if (shards) {
    const weight_map = Object.fromEntries(tensors.map(({ name }, index) => [name, shardOf(index)]));
    files["model.safetensors.index.json"] = { metadata: {}, weight_map };
  }
  mkdirSync(folder, { recursive: true });
  for (const [name, value] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(value));
  for (const shard of range(shards ?? 1).map(shardOf)) {
    writeFileSync(
      join(folder, shard),
      safetensors(
        tensors.filter((_, index) => shardOf(index) === shard),
        dtype,
      ),
    );
  }
  return folder;
}
