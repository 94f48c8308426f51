/** Finds a person's words where the gateway or the model has copied them into other people's rows. */

/** Stands for what was erased, so that the rest of a history still follows something. */
export const ERASED = "(erased)";

/** A shorter line, such as "thanks", is anybody's, and is only erased where it is known to be a copy. */
const SHORTEST_LINE = 10;
/** Excerpts cut a line short, so this much of its start counts as a copy too. */
const SHORTEST_START = 24;

const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

function sharedLength(text: string, from: number, line: string): number {
  let length = 0;
  while (length < line.length && text[from + length] === line[length]) length++;
  return length;
}

export class Words {
  /** The lines that the person wrote, by their first characters. */
  readonly #written = new Map<string, Set<string>>();
  readonly #copies = new Set<string>();

  /** Adds text that is erased wherever it stands. */
  addWritten(text = ""): void {
    for (const line of linesOf(text).flatMap((each) => [each, each.replace(/\s+/g, " ")])) {
      if (line.length < SHORTEST_LINE) continue;
      const key = line.slice(0, SHORTEST_LINE);
      this.#written.set(key, (this.#written.get(key) ?? new Set<string>()).add(line));
    }
  }

  /** Adds text whose lines are erased, however short, where each is a whole line. */
  addCopy(text = ""): void {
    for (const line of linesOf(text)) this.#copies.add(line);
  }

  isCopy(line: string): boolean {
    return this.#copies.has(line.trim());
  }

  /** For the context that the gateway puts ahead of a message. */
  withoutCopies(text: string): string {
    return this.without(text.replace(/^.+$/gm, (line) => this.#withoutCopy(line)));
  }

  /** For text that another person wrote: only the lines that they quote are changed. */
  withoutQuotes(text: string): string {
    return text.replace(/^>.*$/gm, (line) => this.withoutCopies(line));
  }

  /** Changes every string in a tool's input or the like. */
  withoutIn<Value>(value: Value): Value {
    if (value === undefined) return value;
    return JSON.parse(JSON.stringify(value), (_key, each) =>
      typeof each === "string" ? this.without(each) : each,
    );
  }

  /** The gateway puts its context in square brackets, which may open or close on this line. */
  #withoutCopy(line: string): string {
    const copy = [line, line.replace(/^\[/, "")]
      .flatMap((each) => [each.replace(/\]$/, "").trim(), each.trim()])
      .find((each) => this.#copies.has(each));
    return copy ? line.replace(copy, copy.startsWith(">") ? `> ${ERASED}` : ERASED) : line;
  }

  without(text: string): string {
    let kept = "";
    let from = 0;
    for (let at = 0; at + SHORTEST_LINE <= text.length; at++) {
      let longest = 0;
      for (const line of this.#written.get(text.slice(at, at + SHORTEST_LINE)) ?? []) {
        const length = sharedLength(text, at, line);
        if (length === line.length || length >= SHORTEST_START) longest = Math.max(longest, length);
      }
      if (longest === 0) continue;
      kept += text.slice(from, at) + ERASED;
      from = at + longest;
      at = from - 1;
    }
    // A match can end between the halves of a character.
    return from === 0 ? text : (kept + text.slice(from)).replace(/\p{Surrogate}/gu, "");
  }
}
