/** A server without a reasoning parser leaves the model's reasoning in the text, between tags. */

const OPENING = /^\s*<(think|thinking)>/;
const OPENING_TAGS = ["<think>", "<thinking>"];
const CLOSING = /<\/(think|thinking)>/;
/** The end of reasoning whose opening tag was in the prompt, as some chat templates have it. */
const LONE_CLOSING = /(?<![` "'])<\/think>/;
const LONGEST_TAG = "</thinking>".length;

/** Takes the reasoning off the start of a streamed text. */
export class ThinkTagFilter {
  /** True if reasoning has ended that had no opening tag. The model will do the same next time. */
  hasLoneClosing = false;
  readonly #expectsLoneClosing: boolean;
  #state: "start" | "reasoning" | "perhapsReasoning" | "answer" = "start";
  #hasReasoned = false;
  #held = "";
  #answer = "";

  /** With `expectsLoneClosing`, text is held back until a closing tag comes or the stream ends. */
  constructor(expectsLoneClosing: boolean) {
    this.#expectsLoneClosing = expectsLoneClosing;
  }

  /** The text so far, without reasoning. */
  get answer(): string {
    return this.#answer;
  }

  /** Returns the text that may be shown now. */
  push(delta: string): string {
    if (this.#state === "answer") return this.#show(delta);
    const searchFrom = Math.max(0, this.#held.length - LONGEST_TAG);
    this.#held += delta;
    if (this.#state === "start") {
      const start = this.#held.trimStart();
      if (OPENING.test(start)) this.#state = "reasoning";
      else if (OPENING_TAGS.some((tag) => tag.startsWith(start))) return "";
      else if (this.#expectsLoneClosing) this.#state = "perhapsReasoning";
      else return this.#release(this.#held);
    }
    const closing = CLOSING.exec(this.#held.slice(searchFrom));
    if (!closing) return "";
    this.#hasReasoned = true;
    this.hasLoneClosing = this.#state === "perhapsReasoning";
    return this.#release(this.#held.slice(searchFrom + closing.index + closing[0].length));
  }

  /** Returns the rest of the text. Reasoning that was cut off by a limit stays hidden. */
  end(wasCutOff: boolean): string {
    if (this.#state === "answer") return "";
    const isReasoning =
      this.#state === "reasoning" || (this.#state === "perhapsReasoning" && wasCutOff);
    return isReasoning ? "" : this.#release(this.#held);
  }

  #release(text: string): string {
    this.#state = "answer";
    return this.#show(text);
  }

  #show(delta: string): string {
    const text = this.#answer ? delta : delta.replace(/^\s*\n|^\s+$/, "");
    const searchFrom = Math.max(0, this.#answer.length - LONGEST_TAG);
    this.#answer += text;
    const closing = this.#hasReasoned ? null : LONE_CLOSING.exec(this.#answer.slice(searchFrom));
    if (!closing) return text;
    this.#hasReasoned = true;
    const end = searchFrom + closing.index;
    // An answer about these tags names the opening one too, or has them in a block of code.
    const before = this.#answer.slice(0, end);
    if (before.includes("<think>") || before.split("```").length % 2 === 0) return text;
    this.hasLoneClosing = true;
    this.#answer = this.#answer.slice(end + closing[0].length).trimStart();
    return this.#answer;
  }
}
