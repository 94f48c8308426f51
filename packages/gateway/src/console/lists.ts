/** What the console's lists share. */

/** How much of a text a list shows. */
export const EXCERPT = 200;

const folded = (text: string): string => text.normalize("NFC").toLowerCase();

/** Whether each word of a search is in one of the texts. Case is ignored. */
export function matches(search: string, texts: (string | undefined)[]): boolean {
  const all = folded(texts.join("\n"));
  return folded(search)
    .split(/\s+/)
    .every((word) => all.includes(word));
}
