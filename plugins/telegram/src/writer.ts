import type { Rendered } from "@forkline/sdk";
import { type Entity, finish, type Mark } from "./entities.ts";

/** Collects text, and the ranges that format it. Offsets are UTF-16 units, as Telegram counts. */
export class Writer {
  #text = "";
  #indent = "";
  /** Line breaks that are written only if more text follows. */
  #gap = "";
  readonly #entities: Entity[] = [];
  /** The marks in force, each with the offset of its first text once it has some. */
  readonly #open = new Map<Mark["type"], number | undefined>();

  write(raw: string): void {
    const verbatim = this.#open.has("pre");
    const clean = raw.replace(/\r\n?/g, "\n").replace(/\p{Surrogate}/gu, "\uFFFD");
    const text = this.#text || verbatim ? clean : clean.trimStart();
    if (!text) return;
    const indent = (lines: string): string =>
      verbatim ? lines : lines.replace(/\n(?!\n)/g, `\n${this.#indent}`);
    if (this.#text) this.#text += indent(this.#gap);
    this.#gap = "";
    for (const [type, offset] of this.#open) this.#open.set(type, offset ?? this.#text.length);
    this.#text += indent(text);
  }

  /** Puts line breaks between what is written so far and whatever comes next. */
  separate(gap: string): void {
    if (gap.length > this.#gap.length) this.#gap = gap;
  }

  /** Formats what `body` writes. No mark nests in itself, and a link holds no code. */
  marked(mark: Mark, body: () => void): void {
    if (this.#open.has(mark.type) || (mark.type === "code" && this.#open.has("text_link"))) {
      body();
      return;
    }
    this.#open.set(mark.type, undefined);
    body();
    const offset = this.#open.get(mark.type) ?? this.#text.length;
    this.#open.delete(mark.type);
    // On Node 20, a spread with further fields takes a third of the time of all rendering.
    this.#entities.push(Object.assign({}, mark, { offset, length: this.#text.length - offset }));
  }

  /** Writes a list's marker, and lines up what `body` writes behind it. */
  item(marker: string, body: () => void): void {
    const outer = this.#indent;
    this.write(marker);
    this.#indent += " ".repeat(marker.length);
    body();
    this.#indent = outer;
  }

  finish(): Rendered {
    return finish(this.#text, this.#entities);
  }
}
