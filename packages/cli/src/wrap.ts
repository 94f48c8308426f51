/** Room for the frame that the prompts draw. */
const MARGIN = 4;

/** Fits text to the terminal. It breaks at spaces only, so that an address can still be copied. */
export function wrap(text: string, indent = ""): string {
  const { isTTY, columns } = process.stdout;
  if (!isTTY) return text;
  const width = Math.max((columns || 80) - MARGIN - indent.length, 20);
  const line = new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "gm");
  return (text.match(line) ?? []).join(`\n${indent}`);
}
