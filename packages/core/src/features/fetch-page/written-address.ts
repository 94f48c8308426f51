/** Finds a web address in text, in the ways that people, Markdown and JSON write one. */
import { domainToUnicode } from "node:url";

const LONGEST_ADDRESS = 4000;

/** What may end an address in running text: a bracket, a separator, or a script with no spaces. */
const ENDINGS = [/$/, /[)\]]/, /[,;|'*]/, /[^!-~]/, /(?![!-~])\p{P}/u];
const SENTENCE_PUNCTUATION = ".,;:!?'*_~…”’»)]}";

/** Takes out the escapes of Markdown, JSON and HTML. */
const unescaped = (text: string): string =>
  text.replace(/&amp;|\\u0026/g, "&").replace(/\\([!-/:-@[-`{-~])/g, "$1");

/** Equal for addresses that differ only in scheme, `www.`, escapes, a last slash or the fragment. */
function comparable({ host, pathname, search }: URL): string {
  const rest = (pathname.replace(/\/$/, "") + search).replace(/%([\da-f]{2})/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return host.replace(/^www\./, "") + rest;
}

/** The addresses that a run of characters may stand for. A scheme that is not written is `protocol`. */
function* readings(run: string, protocol: string): Generator<URL> {
  const whole = /^https?:/i.test(run) ? run : `${protocol}//${run}`;
  const ends = new Set(ENDINGS.map((ending) => whole.search(ending)));
  for (const end of [...ends]) {
    for (let at = end; at > end - 5 && SENTENCE_PUNCTUATION.includes(whole[at - 1] ?? " "); at--) {
      ends.add(at - 1);
    }
  }
  for (const end of ends) {
    const text = whole.slice(0, end).replace(/\?$/, "");
    if (end > 0 && URL.canParse(text)) yield new URL(text);
  }
}

/**
 * Returns the wanted address as the text writes it, or undefined if the text lacks it. The caller
 * opens that spelling, so that the model cannot hide data in a spelling of its own.
 */
export function findAddress(text: string, wanted: URL): URL | undefined {
  const hostname = wanted.hostname.replace(/^www\./, "");
  const names = [hostname, domainToUnicode(hostname) || hostname].map((name) =>
    name.replace(/[$()*+.[\]{}]/g, "\\$&"),
  );
  const runs = new RegExp(
    `(?:https?://|(?<![\\w.@/-]))(?:www\\.)?(?:${names.join("|")})[^\\s<>"\`\\\\]{0,${LONGEST_ADDRESS}}`,
    "gi",
  );
  const key = comparable(wanted);
  // In a Markdown link or a row of a table, two addresses may have no space between them.
  for (const [run] of unescaped(text)
    .replace(/[,;|(](?=https?:\/\/)/gi, "$& ")
    .matchAll(runs)) {
    for (const address of readings(run, wanted.protocol)) {
      if (comparable(address) === key) return address;
    }
  }
  return undefined;
}
