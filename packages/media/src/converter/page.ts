/** A web page's main text as Markdown. Nothing here runs a script or loads anything. */
import plugins from "@joplin/turndown-plugin-gfm";
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { type DefaultTreeAdapterTypes, parse, serialize } from "parse5";
import Turndown from "turndown";
import { type Job, Refusal } from "./jobs.ts";

const NOT_TEXT = "script, style, template, svg, iframe, object, link";
/** Browsers stop at the same depth. Beyond it, finding the main text would use up the time limit. */
const DEEPEST_NESTING = 512;

/** Makes addresses absolute, so that the model can follow them, and drops those that it cannot. */
function resolveAddresses(document: ReturnType<typeof parseHTML>["document"], url: string): void {
  const declared = document.querySelector("base[href]")?.getAttribute("href") ?? url;
  const base = URL.parse(declared, url)?.href ?? url;
  for (const attribute of ["href", "src"]) {
    for (const element of document.querySelectorAll(`[${attribute}]`)) {
      const written = element.getAttribute(attribute) ?? "";
      const address = written.startsWith("#") ? null : URL.parse(written, base);
      if (address && /^(https?|mailto|tel):/.test(address.href)) {
        element.setAttribute(attribute, address.href);
      } else element.removeAttribute(attribute);
    }
  }
}

const isDeeperThan = (node: DefaultTreeAdapterTypes.Node, depth: number): boolean =>
  depth < 0 ||
  ("childNodes" in node && node.childNodes.some((child) => isDeeperThan(child, depth - 1)));

export function pageToMarkdown({ bytes, url = "" }: Job): string {
  // linkedom does not supply the tags that HTML lets a page leave out, such as <body> and </td>.
  const tree = parse(Buffer.from(bytes).toString(), { scriptingEnabled: false });
  if (isDeeperThan(tree, DEEPEST_NESTING)) throw new Refusal("is nested too deeply to convert.");
  const { document } = parseHTML(serialize(tree));
  for (const element of document.querySelectorAll(NOT_TEXT)) element.remove();
  resolveAddresses(document, url);
  const whole = document.body.innerHTML;
  const article = new Readability(document).parse();
  const turndown = new Turndown({
    headingStyle: "atx",
    codeBlockStyle: "fenced",
    bulletListMarker: "-",
  });
  // The model reads the text and nothing renders it, so backslashes would only spoil names.
  turndown.escape = (text) => text;
  const text = turndown.use(plugins.gfm).turndown(article?.content ?? whole);
  const title = article?.title?.trim();
  return text.trim() && title ? `# ${title}\n\n${text}` : text;
}
