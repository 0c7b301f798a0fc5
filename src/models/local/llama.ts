import * as z from "zod";
import { range } from "../../base/collections.js";
import { MEBIBYTE } from "../../base/text.js";
import { readSettings, unconvertible } from "./convertible.js";
import { ELEMENTS, type GgufMetadata, type GgufTensor, type TensorType, tensorBytes } from "./gguf.js";
import { readTensor, type StoredTensor } from "./safetensors.js";

const count = z
  .int()
  .positive()
  .max(2 ** 31);

/** Transformers calls this `rope_scaling` up to version 4, and `rope_parameters` from 5. */
const ropeKind = z.enum(["default", "linear"]).optional();
const rope = z
  .strictObject({
    type: ropeKind,
    rope_type: ropeKind,
    factor: z.number().positive().optional(),
    rope_theta: z.number().positive().optional(),
  })
  .nullish();

const configShape = z
  .object({
    model_type: z.literal("llama"),
    architectures: z.tuple([z.literal("LlamaForCausalLM")]),
    hidden_act: z.literal("silu").optional(),
    attention_bias: z.literal(false).optional(),
    mlp_bias: z.literal(false).optional(),
    rope_interleaved: z.literal(false).optional(),
    partial_rotary_factor: z.literal(1).optional(),
    quantization_config: z.null().optional(),
    auto_map: z.null().optional(),
    hidden_size: count,
    intermediate_size: count,
    num_hidden_layers: count.max(512),
    num_attention_heads: count,
    num_key_value_heads: count.nullish(),
    head_dim: count.nullish(),
    max_position_embeddings: count,
    vocab_size: count.max(2 ** 22),
    rms_norm_eps: z.number().positive().default(1e-6),
    tie_word_embeddings: z.boolean().default(false),
    rope_theta: z.number().positive().default(10_000),
    rope_scaling: rope,
    rope_parameters: rope,
  })
  .transform((config) => ({
    ...config,
    num_key_value_heads: config.num_key_value_heads ?? config.num_attention_heads,
    head_dim: config.head_dim ?? config.hidden_size / config.num_attention_heads,
    rope: config.rope_scaling ?? config.rope_parameters ?? {},
  }));

export type LlamaConfig = z.infer<typeof configShape>;

export const readLlamaConfig = (path: string): LlamaConfig => readSettings(path, configShape);

export function llamaMetadata(config: LlamaConfig): GgufMetadata {
  const { rope_type, type, factor = 1, rope_theta = config.rope_theta } = config.rope;
  const scaling: GgufMetadata =
    (rope_type ?? type) === "linear"
      ? { "llama.rope.scaling.type": { string: "linear" }, "llama.rope.scaling.factor": { float32: factor } }
      : {};
  return {
    "general.architecture": { string: "llama" },
    "llama.vocab_size": { uint32: config.vocab_size },
    "llama.context_length": { uint32: config.max_position_embeddings },
    "llama.embedding_length": { uint32: config.hidden_size },
    "llama.feed_forward_length": { uint32: config.intermediate_size },
    "llama.block_count": { uint32: config.num_hidden_layers },
    "llama.attention.head_count": { uint32: config.num_attention_heads },
    "llama.attention.head_count_kv": { uint32: config.num_key_value_heads },
    "llama.attention.key_length": { uint32: config.head_dim },
    "llama.attention.value_length": { uint32: config.head_dim },
    "llama.attention.layer_norm_rms_epsilon": { float32: config.rms_norm_eps },
    "llama.rope.dimension_count": { uint32: config.head_dim },
    "llama.rope.freq_base": { float32: rope_theta },
    ...scaling,
  };
}

/** A weight's name in Transformers and in llama.cpp, and the shape that the configuration gives it. */
type Weight = [source: string, target: string, shape: number[]];

function weightsOf(config: LlamaConfig): Weight[] {
  const { hidden_size: hidden, intermediate_size: inner, vocab_size: vocabulary } = config;
  const queries = config.num_attention_heads * config.head_dim;
  const keys = config.num_key_value_heads * config.head_dim;
  const layer: Weight[] = [
    ["input_layernorm", "attn_norm", [hidden]],
    ["self_attn.q_proj", "attn_q", [queries, hidden]],
    ["self_attn.k_proj", "attn_k", [keys, hidden]],
    ["self_attn.v_proj", "attn_v", [keys, hidden]],
    ["self_attn.o_proj", "attn_output", [hidden, queries]],
    ["post_attention_layernorm", "ffn_norm", [hidden]],
    ["mlp.gate_proj", "ffn_gate", [inner, hidden]],
    ["mlp.up_proj", "ffn_up", [inner, hidden]],
    ["mlp.down_proj", "ffn_down", [hidden, inner]],
  ];
  const head: Weight[] = config.tie_word_embeddings ? [] : [["lm_head", "output", [vocabulary, hidden]]];
  return [
    ["model.embed_tokens", "token_embd", [vocabulary, hidden]],
    ...range(config.num_hidden_layers).flatMap((index) =>
      layer.map(
        ([source, target, shape]): Weight => [`model.layers.${index}.${source}`, `blk.${index}.${target}`, shape],
      ),
    ),
    ["model.norm", "output_norm", [hidden]],
    ...head,
  ];
}

/** Stored by some checkpoints, though they follow from the rest. */
const DERIVED = /\.rotary_emb\.inv_freq$|^lm_head\.weight$/;

const isElement = (dtype: string): dtype is TensorType => Object.hasOwn(ELEMENTS, dtype);

export function llamaTensors(config: LlamaConfig, stored: ReadonlyMap<string, StoredTensor>): GgufTensor[] {
  const weights = weightsOf(config);
  const expected = new Set(weights.map(([source]) => `${source}.weight`));
  const stray = [...stored.keys()].find((name) => !expected.has(name) && !DERIVED.test(name));
  if (stray) throw unconvertible(`it has a weight that Llama has not, ${stray}`);

  return weights.map(([source, target, shape]): GgufTensor => {
    const tensor = stored.get(`${source}.weight`);
    if (!tensor) throw unconvertible(`the weight ${source} is missing`);
    const element = tensor.dtype;
    if (!isElement(element)) throw unconvertible(`the weight ${source} is stored as ${element}`);
    if (tensor.shape.join() !== shape.join() || tensor.bytes !== tensorBytes({ shape, element })) {
      throw unconvertible(`the weight ${source} has not the shape that config.json gives it`);
    }
    const name = `${target}.weight`;
    if (shape.length === 1) return { name, shape, element: "F32", data: () => widened(tensor, element) };
    const isRotated = /attn_[qk]$/.test(target);
    const data = () => (isRotated ? interleaved(tensor, config.head_dim) : readTensor(tensor, 4 * MEBIBYTE));
    return { name, shape, element, data };
  });
}

/** Transformers rotates row i of a head with row i + half. llama.cpp rotates neighbouring rows. */
async function* interleaved(tensor: StoredTensor, headRows: number): AsyncGenerator<Buffer> {
  const rowBytes = tensor.bytes / (tensor.shape[0] ?? 1);
  for await (const head of readTensor(tensor, headRows * rowBytes)) {
    const row = (index: number): Buffer => head.subarray(index * rowBytes, (index + 1) * rowBytes);
    yield Buffer.concat(range(headRows / 2).flatMap((index) => [row(index), row(index + headRows / 2)]));
  }
}

/** llama.cpp takes its norms only as 32-bit floats. */
async function* widened(tensor: StoredTensor, element: TensorType): AsyncGenerator<Buffer> {
  for await (const narrow of readTensor(tensor, tensor.bytes)) {
    if (element === "F32") {
      yield narrow;
      continue;
    }
    const wide = Buffer.alloc(2 * narrow.length);
    for (let at = 0; at < narrow.length; at += 2) {
      const bits = narrow.readUInt16LE(at);
      if (element === "BF16") wide.writeUInt16LE(bits, 2 * at + 2);
      else wide.writeFloatLE(halfFloat(bits), 2 * at);
    }
    yield wide;
  }
}

function halfFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const finite = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  const magnitude = exponent < 31 ? finite : fraction === 0 ? Number.POSITIVE_INFINITY : Number.NaN;
  return bits >> 15 ? -magnitude : magnitude;
}
