/** A stretch of text that is code, or may turn out to be once more text has come. */
export interface CodeRange {
  start: number;
  end: number;
  /** Whether the range is code depends on text that may still come. */
  undecided?: boolean;
}

/** What may stand between the start of a line and a fence: indents, quote marks and list marks. */
const MARGIN = String.raw`(?:[ \t>]|[-+*] |\d{1,9}[.)] ){0,64}`;
const FENCE = `^${MARGIN}(\`{3,}(?![^\`\\n]*\`)|~{3,})`;
const OPENER = `${FENCE}|\\\\[\\\\\`]|(\`+)`;
/** A code span ends with its paragraph: at a blank line, a list item, a heading or a fence. */
const SPAN_END = String.raw`\n[ \t>]*(?:\r?\n|[-+*] |\d{1,9}[.)] |#{1,6} |~{3}|\`{3,}(?![^\`\n]*\`))|(\`+)`;

/** Finds fenced and inline code, in order. Far cheaper than a parse, and safe for any input. */
export function findCode(text: string): CodeRange[] {
  const ranges: CodeRange[] = [];
  const lastLine = text.lastIndexOf("\n") + 1;
  const endsInFence = text.includes("```", lastLine);
  const opener = new RegExp(OPENER, "gm");
  /** For each number of backticks, how far a search for their match has already failed. */
  const searched = new Map<number, number>();
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const { 1: fence, 2: ticks, index: start } = match;
    if (fence) {
      // A later backtick on its line would make it no fence.
      if (start >= lastLine) ranges.push({ start, end: text.length, undecided: true });
      opener.lastIndex = endOfFence(text, opener.lastIndex, fence);
      ranges.push({ start, end: opener.lastIndex });
    } else if (ticks && start >= (searched.get(ticks.length) ?? 0)) {
      const { end, closed } = endOfSpan(text, opener.lastIndex, ticks);
      if (closed) opener.lastIndex = end;
      else searched.set(ticks.length, end);
      // The last backticks may be the first of a longer run, or may not be the fence they seem.
      if (end === text.length || (end === lastLine - 1 && endsInFence))
        ranges.push({ start, end, undecided: true });
      if (closed) ranges.push({ start, end });
    }
  }
  return ranges;
}

function endOfFence(text: string, from: number, fence: string): number {
  const closer = /^[ \t>]*(`{3,}|~{3,})[ \t]*$/gm;
  closer.lastIndex = from;
  for (let match = closer.exec(text); match; match = closer.exec(text)) {
    if (match[1]?.startsWith(fence)) return closer.lastIndex;
  }
  return text.length;
}

function endOfSpan(text: string, from: number, ticks: string): { end: number; closed: boolean } {
  const closer = new RegExp(SPAN_END, "g");
  closer.lastIndex = from;
  for (let match = closer.exec(text); match; match = closer.exec(text)) {
    if (match[1] === undefined) return { end: match.index, closed: false };
    if (match[1] === ticks) return { end: closer.lastIndex, closed: true };
  }
  return { end: text.length, closed: false };
}
