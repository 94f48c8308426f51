export const BYTES_PER_TOKEN = 4;

/** A rough token count, for where no tokenizer has given one. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
