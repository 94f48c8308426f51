/** Reads a request as the model does, as tools, system and messages in one row of blocks. */
import { createHash } from "node:crypto";
import { type Block, type Body, blocksOf, checkRule } from "./wire.ts";

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_FILE = 1_500;
const MAX_MARKS = 4;
const LOOKBACK = 20;
const MIN_CACHED_TOKENS = 512;
const MAX_CACHED = 20_000;

/** The prompt up to and including one block. */
interface Prefix {
  key: string;
  tokens: number;
  marked: boolean;
}

export interface Prompt {
  tokens: number;
  prefixes: Prefix[];
  /** For the thinking of the reply to this prompt. */
  signature: string;
  /** The id of a search or code run that has no result yet. */
  pendingSearch?: string;
}

export function tokensOf(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

function blockTokens(block: Partial<Block>): number {
  if (block.source?.type === "base64") return TOKENS_PER_FILE;
  const inner = block.type === "tool_result" && Array.isArray(block.content) && block.content;
  if (!inner) return tokensOf(JSON.stringify(block));
  return inner.reduce((sum, each) => sum + blockTokens(each), 0);
}

function digest(previous: string, next: string): string {
  return createHash("md5").update(previous).update(next).digest("hex");
}

/**
 * A signature names what came before its block, thinking aside, and the thinking block before it.
 * So thinking can be dropped from the start or the end, but not from the middle, nor put back.
 */
export function readPrompt(body: Body): Prompt {
  const row: [string, Partial<Block>[]][] = [
    ["tools", body.tools ?? []],
    ["system", blocksOf(body.system)],
    ...body.messages.map(({ role, content }): [string, Block[]] => [role, blocksOf(content)]),
  ];
  const prefixes: Prefix[] = [];
  let tokens = 0;
  let bound = "";
  let earlierThinking = "";
  let pendingSearch: string | undefined;

  for (const [role, blocks] of row) {
    for (const { cache_control: mark, ...block } of blocks) {
      const json = JSON.stringify(block);
      if (block.type === "thinking") {
        const [boundTo, follows] = (block.signature ?? "").split(".");
        checkRule(follows !== undefined, "Invalid `signature` in `thinking` block");
        checkRule(
          boundTo === bound && (!earlierThinking || follows === earlierThinking),
          "A `thinking` block is bound to a different conversation",
        );
        earlierThinking = bound;
      } else {
        bound = digest(bound + role, json);
      }
      if (block.type === "server_tool_use") pendingSearch = block.id;
      if (block.type?.endsWith("_tool_result")) pendingSearch = undefined;
      tokens += blockTokens(block);
      const key = `${body.model} ${bound} ${tokens}`;
      prefixes.push({ key, tokens, marked: Boolean(mark) });
    }
  }

  const last = prefixes.at(-1);
  if (last && body.cache_control) last.marked = true;
  checkRule(
    prefixes.filter(({ marked }) => marked).length <= MAX_MARKS,
    `A maximum of ${MAX_MARKS} blocks with cache_control may be provided`,
  );
  return { tokens, prefixes, signature: `${bound}.${earlierThinking}`, pendingSearch };
}

/** The signature of a thinking block that directly follows the one with this signature. */
export function nextSignature(signature: string): string {
  const [boundTo] = signature.split(".");
  return `${boundTo}.${boundTo}`;
}

export class PromptCache {
  readonly #keys = new Set<string>();

  /** Reads the longest stored prefix that is near a mark, and stores each marked one. */
  charge({ prefixes, tokens }: Prompt): Record<string, number> {
    if (this.#keys.size > MAX_CACHED) this.#keys.clear();
    const marks = prefixes.filter((prefix) => prefix.marked && prefix.tokens >= MIN_CACHED_TOKENS);
    const hits = marks.flatMap((mark) => {
      const end = prefixes.indexOf(mark) + 1;
      const near = prefixes.slice(Math.max(0, end - LOOKBACK), end);
      return near.filter(({ key }) => this.#keys.has(key));
    });
    for (const { key } of marks) this.#keys.add(key);
    const read = Math.max(0, ...hits.map((hit) => hit.tokens));
    const cached = marks.at(-1)?.tokens ?? 0;
    return {
      input_tokens: tokens - cached,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: cached - read,
    };
  }
}
