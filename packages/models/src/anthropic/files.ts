/** The Files API, which many servers that speak the Messages API do not have. */
import { createHash } from "node:crypto";
import { APIError } from "@anthropic-ai/sdk";
import type { ModelFiles } from "@forkline/core";
import type { ServerOptions } from "../options.ts";
import type { Client } from "./client.ts";
import { explain } from "./errors.ts";

/** With these the server says that it has no Files API, or none for this key. */
const NO_FILES_API = [403, 404, 405, 501];
/** After a failure, files go inline for a while, so that no turn sends a file twice. */
const PAUSE_MS = { noFilesApi: 60 * 60_000, otherFailure: 60_000 };

export function anthropicFiles(client: Client, options: ServerOptions): ModelFiles {
  const { apiKey, workspaceId, baseUrl } = options;
  let pausedUntil = 0;
  return {
    account: createHash("sha256")
      .update(JSON.stringify([baseUrl, workspaceId, apiKey]))
      .digest("hex"),
    isAvailable: () => performance.now() >= pausedUntil,
    async upload({ mediaType, bytes, name = "file" }, lifetimeMs, signal): Promise<string> {
      try {
        // The API refuses these characters. Only a sandbox shows the name to the model.
        const safeName = name.replace(/[<>:"|?*\\/\p{Cc}]/gu, "_");
        const file = new File([bytes as Uint8Array<ArrayBuffer>], safeName, { type: mediaType });
        const body = { file, expires_in_seconds: Math.round(lifetimeMs / 1000) };
        const { id, type } = await client.files.upload(body, { signal });
        if (type === "file" && id) return id;
        throw new Error("The answer is not one of the Files API");
      } catch (error) {
        signal.throwIfAborted();
        const isMissing = !(error instanceof APIError) || NO_FILES_API.includes(error.status ?? 0);
        pausedUntil = performance.now() + PAUSE_MS[isMissing ? "noFilesApi" : "otherFailure"];
        // The error has no `cause`, since a server's error can repeat the key.
        throw new Error(explain(error, apiKey));
      }
    },
    async delete(uploadId, signal): Promise<void> {
      try {
        await client.files.delete(uploadId, undefined, { signal });
      } catch (error) {
        const isGone = error instanceof APIError && error.status === 404;
        if (!isGone) throw new Error(explain(error, apiKey));
      }
    },
  };
}
