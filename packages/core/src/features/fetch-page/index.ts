/** The `fetch_page` tool: reads a web page or a PDF as Markdown, for any model. */
import { runUserTool } from "../../agent/tools/user-tool.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Feature } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError } from "../../kernel/tool.ts";
import { UnusableFile } from "../../ports/media.ts";
import type { RunOptions } from "../../ports/toolbox.ts";
import { formatSize } from "../../support/strings.ts";
import { givenAddress } from "./given-address.ts";

// Neither error repeats the address, which would then count as given by a tool.
const NOT_AN_ADDRESS = "Not opened: give a web address that starts with https:// or http://.";
const NOT_GIVEN =
  "Not opened: no person and no tool result has given this exact address. Use one that was given, unchanged, or ask the person to send it.";

function parseAddress(written: string): URL | undefined {
  const text = written.trim();
  const whole = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

async function readPage(
  { toolbox, media, config }: ModelRuntime,
  address: URL,
  { signal, attach }: RunOptions,
): Promise<string> {
  if (!toolbox.outside) throw new Error("This gateway cannot fetch pages.");
  const allowHosts = config().tools.webFetch?.allowHosts ?? [];
  const page = await toolbox.outside.fetchPage(address.href, allowHosts, signal);
  const text = await media.readPage?.(page, signal).catch((error: unknown) => {
    throw error instanceof UnusableFile ? new Error(`The page ${error.message}`) : error;
  });
  const limit = formatSize(page.bytes.length);
  const source = `[From ${page.url}${page.isCut ? `, cut after ${limit}` : ""}]`;
  if (text?.trim()) return `${source}\n\n${text.trim()}`;
  if (text !== undefined) throw new Error("The page has no text. It may need JavaScript.");
  if (page.isCut) throw new Error(`The file is larger than ${limit}, which is the limit.`);
  const name = new URL(page.url).pathname.split("/").at(-1) || "download";
  attach({ name, bytes: page.bytes, mediaType: page.mediaType || undefined });
  return source;
}

const fetchPageTool: BuiltInTool<{ url: string }, ModelRuntime> = {
  name: "fetch_page",
  isReplaceable: true,
  readsOutside: true,
  description:
    "Read a web page or PDF as Markdown. Opens only an address that a person or a tool result has given, exactly as given.",
  inputSchema: { type: "object", properties: { url: { type: "string" } }, required: ["url"] },
  isOn: (config) => config.tools.webFetch !== undefined,
  async run(runtime, { url }, call) {
    const wanted = parseAddress(url);
    if (!wanted) return toolError(NOT_AN_ADDRESS);
    if (wanted.username || wanted.password) {
      return toolError("Not opened: an address with a user name or password is not supported.");
    }
    const address = await givenAddress(runtime, call, wanted);
    if (!address) return toolError(NOT_GIVEN);
    return runUserTool(runtime, call, {
      name: call.call.name,
      run: (_input, options) => readPage(runtime, address, options),
    });
  },
};

export const fetchPage: Feature = { name: "fetch-page", tools: [fetchPageTool] };
