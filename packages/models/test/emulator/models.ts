const DEPRECATED = "claude-opus-4-5";

export const MODELS = [
  "claude-opus-5-6",
  "claude-sonnet-5-6",
  "claude-haiku-5-5",
  "claude-opus-5-5",
  "claude-sonnet-5-5",
  "claude-sonnet-4-6",
  "claude-haiku-4-5",
  DEPRECATED,
];

export const MAX_OUTPUT_TOKENS = 128_000;

export function modelInfo(id: string, window: number): object {
  return {
    type: "model",
    id,
    display_name: id,
    capabilities: null,
    lifecycle: id === DEPRECATED ? "deprecated" : "active",
    retires_at: id === DEPRECATED ? "2027-01-22T00:00:00Z" : null,
    max_input_tokens: window,
    max_tokens: MAX_OUTPUT_TOKENS,
  };
}
