/** The key `tools.webFetch`, which is a flag or a section. */
import { isIP } from "node:net";
import * as z from "zod/mini";
import { list, section } from "./shapes.ts";
import { isSection } from "./tree.ts";
import { flag, hints, readExact, scalar, type Value } from "./values.ts";

type WebFetch = { allowHosts: string[] } | undefined;

function isRange(text: string): boolean {
  const [, address = "", bits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  return isIP(address) > 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

/** Gives a name in the form that a parsed URL has. */
const allowedHost = scalar({}, (typed, refuse) => {
  const text = readExact(typed).toLowerCase();
  if (text === "*" || isIP(text) || isRange(text)) return text;
  const [, wildcard = "", name, port = ""] =
    /^(\*\.)?([^\s/:@*?#,]+?|\[[\da-f:.]+\])\.?(:\d{1,5})?$/.exec(text) ?? [];
  const hostname = name && URL.parse(`http://${name}`)?.hostname;
  if (hostname) return wildcard + hostname + port;
  return refuse(
    "must be a host such as wiki.lan, wiki.lan:8080 or *.lan, an IP address, or a range such as 192.168.1.0/24, with no scheme or path.",
  );
});

const asFlag = flag();
const asSection = section({
  allowHosts: list(allowedHost, "Private hosts, addresses and ranges that may be opened."),
});

// A union would report only that neither form fits, and lose the message of the one that was meant.
export const webFetch: Value<WebFetch> = z.transform((input: unknown, context) => {
  const { data, error } = (isSection(input) ? asSection : asFlag).safeParse(input);
  for (const issue of error?.issues ?? []) {
    context.issues.push({ ...issue, input } as z.core.$ZodRawIssue);
  }
  return data ? { allowHosts: (data !== true && data.allowHosts) || [] } : undefined;
});

hints.add(webFetch, {
  description: "Let the model read web pages and PDFs.",
  accepts: {
    type: ["boolean", "object", "null"],
    properties: { allowHosts: { type: ["array", "string", "null"], items: { type: "string" } } },
    additionalProperties: false,
  },
});
