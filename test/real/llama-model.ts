/** Rewrites SmolLM2 from Hugging Face's files into a GGUF file, which is what llama.cpp loads. */
import { readSafetensors } from "./downloads.ts";

const ALIGNMENT = 32;
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPES = { float32: 0, bfloat16: 30 };
const TOKEN_TYPES = { normal: 1, control: 3 };

/** Applied in order to each tensor's name. */
const RENAMES: [RegExp, string][] = [
  [/^model\.embed_tokens/, "token_embd"],
  [/^model\.norm/, "output_norm"],
  [/^model\.layers/, "blk"],
  [/input_layernorm/, "attn_norm"],
  [/post_attention_layernorm/, "ffn_norm"],
  [/self_attn\.o_proj/, "attn_output"],
  [/self_attn\.(\w)_proj/, "attn_$1"],
  [/mlp\.(\w+)_proj/, "ffn_$1"],
];

const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (text: string) =>
  Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const padding = (size: number) => Buffer.alloc((ALIGNMENT - (size % ALIGNMENT)) % ALIGNMENT);

const ENCODERS = {
  uint32,
  int32: uint32,
  float32: (value: number) => Buffer.from(Float32Array.of(value).buffer),
  bool: (value: boolean) => Buffer.of(Number(value)),
  string,
};

function field([key, type, value]) {
  const body = Array.isArray(value)
    ? [uint32(VALUE_TYPES.array), uint32(VALUE_TYPES[type]), uint64(value.length)]
    : [uint32(VALUE_TYPES[type])];
  return Buffer.concat([string(key), ...body, ...[value].flat().map(ENCODERS[type])]);
}

/** Hugging Face keeps the two halves of a head's rotary pairs apart, and llama.cpp interleaves them. */
function interleaveRows(data: Buffer, rows: number, headSize: number): Buffer {
  const rowBytes = data.length / rows;
  return Buffer.concat(
    Array.from({ length: rows }, (_, row) => {
      const inHead = row % headSize;
      const from = row - inHead + (inHead % 2) * (headSize / 2) + (inHead >> 1);
      return data.subarray(from * rowBytes, (from + 1) * rowBytes);
    }),
  );
}

function toFloat32(bfloat16: Buffer): Buffer {
  const length = bfloat16.length / 2;
  const words = Uint32Array.from({ length }, (_, index) => bfloat16.readUInt16LE(index * 2) << 16);
  return Buffer.from(words.buffer);
}

function metadata(config, { model, added_tokens: added }, { chat_template: template }) {
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const special = new Set(added.map(({ content }) => content));
  const types = tokens.map((token) => TOKEN_TYPES[special.has(token) ? "control" : "normal"]);
  return [
    ["general.architecture", "string", "llama"],
    ["llama.context_length", "uint32", config.max_position_embeddings],
    ["llama.embedding_length", "uint32", config.hidden_size],
    ["llama.feed_forward_length", "uint32", config.intermediate_size],
    ["llama.block_count", "uint32", config.num_hidden_layers],
    ["llama.attention.head_count", "uint32", config.num_attention_heads],
    ["llama.attention.head_count_kv", "uint32", config.num_key_value_heads],
    ["llama.attention.layer_norm_rms_epsilon", "float32", config.rms_norm_eps],
    ["llama.rope.freq_base", "float32", config.rope_theta],
    ["tokenizer.ggml.model", "string", "gpt2"],
    ["tokenizer.ggml.pre", "string", "smollm"],
    ["tokenizer.ggml.tokens", "string", tokens],
    ["tokenizer.ggml.token_type", "int32", types],
    ["tokenizer.ggml.merges", "string", model.merges.map((pair) => [pair].flat().join(" "))],
    ["tokenizer.ggml.bos_token_id", "uint32", config.bos_token_id],
    ["tokenizer.ggml.eos_token_id", "uint32", config.eos_token_id],
    ["tokenizer.ggml.add_bos_token", "bool", false],
    ["tokenizer.chat_template", "string", template],
  ].map(field);
}

export async function toGguf(fetchFile: (name: string) => Promise<Buffer>): Promise<Buffer> {
  const json = async (name: string) => JSON.parse(String(await fetchFile(`${name}.json`)));
  const config = await json("config");
  const fields = metadata(config, await json("tokenizer"), await json("tokenizer_config"));
  const headSize = config.hidden_size / config.num_attention_heads;
  const [infos, contents] = [[], []];
  let offset = 0;
  for (const { key, shape, data } of readSafetensors(await fetchFile("model.safetensors"))) {
    const name = RENAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), key);
    const ordered = /attn_[qk]\./.test(name) ? interleaveRows(data, shape[0], headSize) : data;
    const type = shape.length === 1 ? "float32" : "bfloat16";
    const bytes = type === "float32" ? toFloat32(ordered) : ordered;
    const sizes = [uint32(shape.length), ...shape.toReversed().map(uint64)];
    infos.push(Buffer.concat([string(name), ...sizes, uint32(TENSOR_TYPES[type]), uint64(offset)]));
    contents.push(bytes, padding(bytes.length));
    offset += bytes.length + padding(bytes.length).length;
  }
  const counts = [uint64(infos.length), uint64(fields.length)];
  const header = Buffer.concat([Buffer.from("GGUF"), uint32(3), ...counts, ...fields, ...infos]);
  return Buffer.concat([header, padding(header.length), ...contents]);
}
