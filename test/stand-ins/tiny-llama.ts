import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../../src/base/collections.js";
import { seededRandom } from "../../src/base/random.js";

const isVisible = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const hidden = range(256).filter((byte) => !isVisible(byte));
/** Byte-level BPE spells each byte as one visible character. */
const BYTES = range(256).map((byte) => String.fromCharCode(isVisible(byte) ? byte : 256 + hidden.indexOf(byte)));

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
const sequence = (...pretokenizers) => ({ type: "Sequence", pretokenizers });

function safetensors(tensors) {
  const data = tensors.map(({ values }) => Buffer.from(Float32Array.from(values).buffer));
  let offset = 0;
  const entries = tensors.map(({ name, shape }, index) => {
    offset += data[index].length;
    return [name, { dtype: "F32", shape, data_offsets: [offset - data[index].length, offset] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: { format: "pt" }, ...Object.fromEntries(entries) }));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, ...data]);
}

function weights({ hidden_size: width, vocab_size }) {
  const head_dim = 16;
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
  return [table("model.embed_tokens"), ...layer("model.layers.0"), ...layer("model.layers.1"), norm("model.norm")];
}

/**
 * Writes a Llama model of two layers and seeded random weights into `folder`, as Transformers would save it. It says
 * nothing sensible, but a real server loads and runs it in a moment. `changes` adds to its JSON files, by name.
 * test/fixtures/models/tiny.gguf is this model in llama.cpp's format, quantized to Q8_0.
 */
export function tinyLlama(folder, changes = {}) {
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
    tie_word_embeddings: true,
  };
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false, special: true };
  const files = {
    "config.json": config,
    "tokenizer.json": {
      version: "1.0",
      added_tokens: SPECIAL.map((content, index) => ({ id: TOKENS.length + index, content, ...flags })),
      decoder: byteLevel(true),
      model: { type: "BPE", vocab: Object.fromEntries(TOKENS.map((token, id) => [token, id])), merges: MERGES },
      pre_tokenizer: sequence(digits, byteLevel(true)),
    },
    "tokenizer_config.json": {
      bos_token: "<s>",
      eos_token: { __type: "AddedToken", content: "</s>" },
      chat_template:
        "{% for message in messages %}{{ message['role'] + ': ' + message['content'] + '\n' }}{% endfor %}assistant:",
    },
  };
  mkdirSync(folder, { recursive: true });
  for (const name of Object.keys({ ...files, ...changes })) {
    writeFileSync(join(folder, name), JSON.stringify({ ...files[name], ...changes[name] }));
  }
  writeFileSync(join(folder, "model.safetensors"), safetensors(weights(config)));
  return folder;
}
