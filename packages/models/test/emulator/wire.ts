/** The API's shapes, loose enough to hold a request that is wrong. */

export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  file_id?: string;
  content?: string | Block[];
  is_error?: boolean;
  signature?: string;
  citations?: unknown[] | null;
  source?: { type: string; media_type: string; data: string; file_id?: string };
  cache_control?: unknown;
}

export interface Message {
  role: string;
  content: string | Block[];
}

export interface Tool {
  name: string;
  type?: string;
  description?: string;
  input_schema?: Record<string, unknown>;
  cache_control?: unknown;
}

export interface Body {
  model: string;
  max_tokens: number;
  messages: Message[];
  system?: string | Block[];
  tools?: Tool[];
  stream?: boolean;
  container?: unknown;
  cache_control?: unknown;
  output_config?: { effort?: string };
  tool_choice?: { type: string };
}

/** Thrown to answer a request with an HTTP error. */
export class ApiError extends Error {
  readonly status: number;
  readonly errorCode: string | undefined;

  constructor(status: number, message: string, errorCode?: string) {
    super(message);
    this.status = status;
    this.errorCode = errorCode;
  }
}

/** Refuses the request with a 400 unless the condition holds. */
export function checkRule(condition: unknown, message: string): asserts condition {
  if (!condition) throw new ApiError(400, message);
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export function errorBody(
  status: number,
  message?: string,
  errorCode?: string,
): { type: "error"; error: object } {
  const type = ERROR_TYPES[status] ?? "api_error";
  const details = errorCode ? { error_code: errorCode } : undefined;
  return { type: "error", error: { type, message: message ?? type, details } };
}

/** `JSON.stringify` escapes a surrogate only where it stands alone. */
const LONE_SURROGATE = /(?<!\\)(?:\\\\)*\\ud[89a-f]/;

export function parseBody(raw: string): Body {
  const isBroken = raw.includes("\\ud") && LONE_SURROGATE.test(raw);
  checkRule(!isBroken, "The request body is not valid JSON: lone surrogate in string");
  try {
    return { ...JSON.parse(raw) };
  } catch {
    throw new ApiError(400, "The request body is not valid JSON");
  }
}

export function blocksOf(content: string | Block[] | undefined): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}
