/** Rewrites a Whisper model from Hugging Face's files into the one file that whisper.cpp loads. */
import { readSafetensors } from "./downloads.ts";

const GGML_MAGIC = 0x67676d6c;
const FLOAT32 = 0;
const FLOAT16 = 1;

/** Applied in order to each tensor's name. */
const RENAMES: [RegExp, string][] = [
  [/^model\./, ""],
  [/\.layers\./, ".blocks."],
  [/\.self_attn/, ".attn"],
  [/\.encoder_attn/, ".cross_attn"],
  [/\.final_layer_norm/, ".mlp_ln"],
  [/_layer_norm/, "_ln"],
  [/^encoder\.layer_norm/, "encoder.ln_post"],
  [/^decoder\.layer_norm/, "decoder.ln"],
  [/q_proj/, "query"],
  [/k_proj/, "key"],
  [/v_proj/, "value"],
  [/out_proj/, "out"],
  [/fc1/, "mlp.0"],
  [/fc2/, "mlp.2"],
  [/embed_positions\.weight/, "positional_embedding"],
  [/embed_tokens/, "token_embedding"],
];

const integers = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);

/** The vocabulary writes each byte that is not a visible character as one from U+0100 on. */
const HIDDEN_BYTES = [...Array(256).keys()].filter((byte) =>
  /[\0- \x7f-\xa0\xad]/.test(String.fromCharCode(byte)),
);
const bytesOf = (token: string) =>
  Buffer.from([...token].map((one) => HIDDEN_BYTES[one.charCodeAt(0) - 256] ?? one.charCodeAt(0)));

/** Whisper was trained in 16-bit floats, so narrowing its 32-bit copy loses nothing. */
function toFloat16(data: Buffer): Buffer {
  const halves = new Uint16Array(data.length / 4);
  for (let index = 0; index < halves.length; index++) {
    const bits = data.readUInt32LE(index * 4);
    const size = Math.abs(data.readFloatLE(index * 4));
    const isSubnormal = size < 2 ** -14;
    const magnitude = isSubnormal ? size * 2 ** 24 : ((bits & 0x7fffffff) >> 13) - (112 << 10);
    halves[index] = ((bits >>> 16) & 0x8000) | magnitude;
  }
  return Buffer.from(halves.buffer);
}

function* tensorsIn(safetensors: Buffer) {
  for (const { key, shape, data } of readSafetensors(safetensors)) {
    const name = RENAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), key);
    const sizes = /conv\d\.bias/.test(name) ? [1, ...shape] : shape.toReversed();
    const isHalf = shape.length > 1 && name.endsWith(".weight");
    yield integers(sizes.length, name.length, isHalf ? FLOAT16 : FLOAT32, ...sizes);
    yield Buffer.from(name);
    yield isHalf ? toFloat16(data) : data;
  }
}

export async function toGgml(fetchFile: (name: string) => Promise<Buffer>): Promise<Buffer> {
  const json = async (name: string) => JSON.parse(String(await fetchFile(`${name}.json`)));
  const config = await json("config");
  const { mel_filters: filters } = await json("preprocessor_config");
  const vocabulary = Object.entries<number>(await json("vocab")).sort(([, a], [, b]) => a - b);
  const sizesOf = (half: string) => [
    config.d_model,
    config[`${half}_attention_heads`],
    config[`${half}_layers`],
  ];
  return Buffer.concat([
    integers(GGML_MAGIC, config.vocab_size),
    integers(config.max_source_positions, ...sizesOf("encoder")),
    integers(config.max_target_positions, ...sizesOf("decoder")),
    integers(config.num_mel_bins, FLOAT16, filters.length, filters[0].length),
    Buffer.from(Float32Array.from(filters.flat()).buffer),
    integers(vocabulary.length),
    ...vocabulary
      .map(([token]) => bytesOf(token))
      .flatMap((token) => [integers(token.length), token]),
    ...tensorsIn(await fetchFile("model.safetensors")),
  ]);
}
