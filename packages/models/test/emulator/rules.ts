/** What the API refuses in a request's form. `prompt.ts` checks thinking and cache marks. */
import { MAX_OUTPUT_TOKENS } from "./models.ts";
import { offersCode } from "./sandbox.ts";
import { checkTools } from "./tools.ts";
import { ApiError, type Block, type Body, blocksOf, checkRule } from "./wire.ts";

const FIELDS = `model max_tokens messages system tools stream cache_control output_config thinking
  tool_choice metadata stop_sequences service_tier container`.split(/\s+/);
const EFFORTS = ["low", "medium", "high", "xhigh", "max"];
const BLOCK_TYPES: Record<string, string> = {
  user: "text image document tool_result container_upload",
  assistant:
    "text thinking redacted_thinking tool_use server_tool_use web_search_tool_result bash_code_execution_tool_result",
};
const MAGIC: Record<string, RegExp> = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
};
const MAX_IMAGE_BYTES = 10 * 1024 * 1024;

/** The rules for a key that spans workspaces. */
export function checkWorkspace(header: string | string[] | undefined, workspaces: string[]): void {
  checkRule(
    header !== undefined,
    "anthropic-workspace-id is required when authenticating with an identity-linked API key",
  );
  const id = String(header);
  checkRule(/^wrkspc_\w+$/.test(id), "anthropic-workspace-id header must be a valid workspace ID.");
  if (!workspaces.includes(id)) throw new ApiError(404, `Workspace \`${id}\` not found.`);
}

export function checkBody(body: Body, models: string[]): void {
  for (const field of Object.keys(body)) {
    checkRule(FIELDS.includes(field), `${field}: Extra inputs are not permitted`);
  }
  if (!models.includes(body.model)) throw new ApiError(404, `model: ${body.model}`);
  checkRule(
    Number.isInteger(body.max_tokens) && body.max_tokens > 0,
    "max_tokens: must be a positive integer",
  );
  checkRule(body.max_tokens <= MAX_OUTPUT_TOKENS, `max_tokens: at most ${MAX_OUTPUT_TOKENS}`);
  checkRule(body.stream === true, "stream: this emulator only streams");
  checkRule(EFFORTS.includes(body.output_config?.effort ?? "low"), "output_config.effort: invalid");
  checkRule(
    !["any", "tool"].includes(body.tool_choice?.type ?? ""),
    "tool_choice: cannot be forced",
  );
  checkTools(body.tools ?? []);
  for (const block of blocksOf(body.system)) checkBlock(block, "system", body);

  checkRule(Array.isArray(body.messages), "messages: Field required");
  checkRule(body.messages[0]?.role === "user", "messages: the first must have the role user");
  body.messages.forEach(({ role, content }, index) => {
    const blocks = blocksOf(content);
    checkRule(blocks.length > 0, `messages.${index}: all messages must have non-empty content`);
    blocks.forEach((block, position) => {
      const path = `messages.${index}.content.${position}`;
      const isAllowed = BLOCK_TYPES[role]?.split(" ").includes(block.type);
      checkRule(isAllowed, `${path}: ${block.type} is not allowed for the role ${role}`);
      checkBlock(block, path, body);
    });
  });
  checkPairs(body);

  const last = body.messages.at(-1);
  const isPaused = blocksOf(last?.content).some(({ type }) => type === "server_tool_use");
  checkRule(last?.role === "user" || isPaused, "This model does not support assistant prefill");
}

function checkBlock(block: Block, path: string, body: Body): void {
  if (block.type === "text") {
    checkRule(block.text?.trim(), `${path}: text content blocks must contain non-whitespace text`);
  }
  if (block.type === "tool_use") {
    checkRule(/^[\w-]+$/.test(block.id ?? ""), `${path}.tool_use.id: String should match pattern`);
    const isObject = block.input instanceof Object && !Array.isArray(block.input);
    checkRule(isObject, `${path}.tool_use.input: Input should be a valid dictionary`);
  }
  if (block.is_error)
    checkRule(block.content?.length, `${path}: an error's content cannot be empty`);
  for (const inner of block.type === "tool_result" && Array.isArray(block.content)
    ? block.content
    : []) {
    checkRule(!block.is_error || inner.type === "text", `${path}: an error's content must be text`);
    checkRule(inner.type !== "container_upload", `${path}: a result cannot hold an upload`);
    checkBlock(inner, `${path}.content`, body);
  }
  if (block.type === "server_tool_use" && block.name !== "web_search") {
    checkRule(offersCode(body), `${path}: refers to code execution, which is not among the tools`);
  } else if (block.type === "server_tool_use" || block.citations?.length) {
    const isOffered = body.tools?.some(({ type }) => type?.startsWith("web_search_"));
    checkRule(isOffered, `${path}: refers to web_search, which is not among the tools`);
  }
  if (block.type === "image" || block.type === "document") checkFile(block, path);
}

function checkFile({ type, source }: Block, path: string): void {
  checkRule(source?.data, `${path}.${type}.source: cannot be empty`);
  const start = Buffer.from(source.data.slice(0, 24), "base64").toString("latin1");
  if (type === "image") {
    checkRule(source.data.length <= MAX_IMAGE_BYTES, `${path}.image.source: image exceeds 10 MB`);
    checkRule(
      MAGIC[source.media_type]?.test(start),
      `${path}.image.source: Image does not match the provided media type ${source.media_type}`,
    );
  } else if (source.type === "base64") {
    checkRule(start.startsWith("%PDF-"), `${path}.pdf.source: The PDF specified was not valid`);
  }
}

/** Each call has one result, ahead of anything else that the user says next. */
function checkPairs({ messages }: Body): void {
  const seen = new Set<string | undefined>();
  const calls = new Set<string | undefined>();
  const searches = new Set<string | undefined>();
  const noneOpen = (open: Set<unknown>, use: string): void =>
    checkRule(
      open.size === 0,
      `${use} ids were found without results directly after: ${[...open]}`,
    );

  messages.forEach(({ role, content }, index) => {
    if (role === "assistant" && messages[index - 1]?.role === "user") noneOpen(calls, "tool_use");
    for (const { type, id, tool_use_id: answered } of blocksOf(content)) {
      if (type === "tool_use" || type === "server_tool_use") {
        checkRule(!seen.has(id), `messages.${index}: tool_use ids must be unique`);
        seen.add(id);
        (type === "tool_use" ? calls : searches).add(id);
      } else if (type.endsWith("tool_result")) {
        const open = type === "tool_result" ? calls : searches;
        checkRule(open.delete(answered), `messages.${index}: unexpected tool_use_id ${answered}`);
      } else if (role === "user") {
        noneOpen(calls, "tool_use");
        noneOpen(searches, "server_tool_use");
      }
    }
  });
  noneOpen(calls, "tool_use");
}
