/** Code execution: the tool, its container, and the files that come out of it. */
import { APIError } from "@anthropic-ai/sdk";
import type { ModelReply, Sandbox } from "@forkline/core";
import type { ServerOptions } from "../options.ts";
import type { Client } from "./client.ts";
import { explain } from "./errors.ts";
import type { StreamedMessage } from "./stream.ts";

/** The version that every model takes. Later ones add only what calling tools from code needs. */
export const CODE_EXECUTION = { type: "code_execution_20250825", name: "code_execution" } as const;

export const SANDBOX_INSTRUCTIONS =
  "Your sandbox has the conversation's files, and may be reset between messages. Each file that your code saves in $OUTPUT_DIR is sent to the chat after your reply, so save only finished ones there, and do not link to them.";

export const LOST_CONTAINER = { id: "", expiresAt: 0 };

/** For an id that it cannot restore, the API has been seen to answer with a bare 500. */
export const mayBeLostContainer = (error: unknown): boolean =>
  error instanceof APIError &&
  ([404, 410, 500].includes(error.status ?? 0) || /container/i.test(error.message));

export function sandboxResults({
  content,
  container,
}: StreamedMessage): Pick<ModelReply, "container" | "madeFileIds"> {
  const results = content.flatMap((block) =>
    block.type === "bash_code_execution_tool_result" || block.type === "code_execution_tool_result"
      ? [block.content]
      : [],
  );
  const made = results.flatMap((result) =>
    "content" in result ? result.content.map(({ file_id }) => file_id) : [],
  );
  const isLost = results.some((one) => "error_code" in one && /container/.test(one.error_code));
  const used = container && { id: container.id, expiresAt: Date.parse(container.expires_at) || 0 };
  return {
    ...(isLost ? { container: LOST_CONTAINER } : used && { container: used }),
    ...(made.length > 0 && { madeFileIds: [...new Set(made)] }),
  };
}

export function anthropicSandbox(client: Client, { apiKey }: ServerOptions): Sandbox {
  return {
    async download(id, mostBytes, signal) {
      // A failed download would lose the work of a whole reply, so these calls are retried.
      const options = { signal, maxRetries: 2 };
      const withReason = (error: unknown): never => {
        throw new Error(explain(error, apiKey));
      };
      const { filename: name, size_bytes: size } = await client.files
        .retrieveMetadata(id, undefined, options)
        .catch(withReason);
      if (size > mostBytes) throw new Error(`it is too large (${Math.ceil(size / 2 ** 20)} MB).`);
      const response = await client.files.download(id, undefined, options).catch(withReason);
      return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
    },
  };
}
