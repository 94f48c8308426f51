import { type Format, type Piece, splitMarkdown } from "./split.ts";
import { type ReplyTag, TagStream } from "./tags.ts";

/** A model message as it streams. */
export class Draft {
  readonly #format: Format;
  readonly #tags = new TagStream();
  #text = "";

  constructor(format: Format) {
    this.#format = format;
  }

  push(delta: string): void {
    this.#tags.push(delta);
  }

  preview(): { pieces: Piece[]; tag?: ReplyTag } {
    this.#text += this.#tags.take();
    const { tag } = this.#tags;
    return { pieces: splitMarkdown(this.#text, this.#format), ...(tag && { tag }) };
  }
}
