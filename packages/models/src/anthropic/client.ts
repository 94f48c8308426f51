import { BaseAnthropic } from "@anthropic-ai/sdk";
import { Files, Messages, Models } from "@anthropic-ai/sdk/resources";
import { lightFetch } from "@forkline/sdk";
import { keyProblem, type Problem } from "../failures.ts";
import { keyFix, type ServerOptions, settingOf, withoutHeadersIn } from "../options.ts";

export const DEFAULT_SILENCE_MS = 90_000;

export const workspaceFix = (options: ServerOptions): string =>
  `Set ${options.name ? "" : "ANTHROPIC_WORKSPACE_ID or "}${settingOf(options, "workspaceId")} to the id (wrkspc_…) of a workspace that the key may use. The Claude Console lists them under Settings, Workspaces.`;

const HEADER_VALUE = /^[!-~]*$/;

/** Returns why no request can be made with these options, or undefined if one can. */
export function checkOptions(options: ServerOptions): Problem | undefined {
  const { apiKey = "", workspaceId = "", baseUrl } = options;
  if (!apiKey.trim() && !baseUrl)
    return { message: "No API key is set for the model.", fix: keyFix(options) };
  if (!HEADER_VALUE.test(workspaceId)) {
    const message = "The workspace id holds a space or another character that no id has.";
    return { message, fix: workspaceFix(options) };
  }
  return keyProblem(options);
}

/** The three APIs in use. The SDK's whole client would load twice the code at every start. */
export interface Client {
  /** `asResponse()` gives a `LightResponse` here and for `models`. */
  messages: Messages;
  models: Models;
  /** Uses the real `fetch`, since an upload is a form and a download is bytes. */
  files: Files;
}

export function createClient(options: ServerOptions): Client {
  const { apiKey, workspaceId, baseUrl, silenceMs = DEFAULT_SILENCE_MS } = options;
  const key = apiKey?.trim();
  const client = new BaseAnthropic({
    // Given no key, the SDK would look for one on this machine and send it to `baseUrl`.
    apiKey: key || "unused",
    defaultHeaders: {
      ...(options.name && withoutHeadersIn("ANTHROPIC_CUSTOM_HEADERS")),
      ...(!key && { authorization: null }),
      ...(options.name && key && { "x-api-key": key }),
      ...(workspaceId && { "anthropic-workspace-id": workspaceId }),
    },
    baseURL: baseUrl?.replace(/\/v1\/?$/, ""),
    maxRetries: 0,
    timeout: silenceMs,
    logLevel: "off",
  });
  const light = client.withOptions({ fetch: lightFetch as unknown as typeof fetch });
  return { messages: new Messages(light), models: new Models(light), files: new Files(client) };
}
