/** Reads IRC's formatting codes. Each style code switches its style on or off. */

// biome-ignore lint/suspicious/noControlCharactersInRegex: IRC's colour codes are control characters.
const CODE = /(\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[\da-f]{6}(?:,[\da-f]{6})?)?|[^\P{Cc}\t])/giu;
const RESET = "\x0f";
/** Innermost first. Markdown has no underline, so HTML's tag stands for it. */
const MARKS = [
  ["\x11", "`", "`"],
  ["\x1d", "_", "_"],
  ["\x02", "**", "**"],
  ["\x1e", "~~", "~~"],
  ["\x1f", "<u>", "</u>"],
] as const;

export const withoutCodes = (line: string): string => line.replace(CODE, "");

/** Writes styles as Markdown and drops colours. Leaves out the first `skip` visible characters. */
export function toMarkdown(line: string, skip: number): string {
  const active = new Set<string>();
  const runs: { text: string; styles: string }[] = [];
  let offset = 0;
  for (const [index, piece] of line.split(CODE).entries()) {
    if (index % 2 === 1) {
      if (piece === RESET) active.clear();
      else if (!active.delete(piece)) active.add(piece);
      continue;
    }
    const text = piece.slice(Math.max(skip - offset, 0));
    offset += piece.length;
    const styles = MARKS.map(([code]) => (active.has(code) ? code : "")).join("");
    const last = runs.at(-1);
    if (last?.styles === styles) last.text += text;
    else if (text) runs.push({ text, styles });
  }
  return runs.map(({ text, styles }) => withMarks(text, styles)).join("");
}

function withMarks(text: string, styles: string): string {
  let words = text.trim();
  if (!words) return text;
  for (const [code, open, close] of MARKS) if (styles.includes(code)) words = open + words + close;
  return text.replace(text.trim(), () => words);
}
