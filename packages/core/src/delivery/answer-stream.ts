import { ruleAt } from "../access/rules.ts";
import { accountOf, capabilitiesAt } from "../channels/accounts.ts";
import type { Runtime } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import type { TurnOptions } from "../kernel/turn.ts";
import { update } from "../ports/changes.ts";
import { runInSlices } from "../support/steps.ts";
import { Draft } from "../text/draft.ts";
import { beforeUnfinishedTag, readTags } from "../text/tags.ts";
import { answerPayload, compose, formatFor, type MessageSlot, withWholeText } from "./compose.ts";

const DEFAULT_EDIT_INTERVAL_MS = 1000;
/** Even the first preview waits this long: an answer that is complete by then needs no edit. */
const SHORTEST_WAIT_MS = 10;

/** One message of the model's on its way to the chat. Its previews and its final text share parts. */
export class AnswerStream {
  readonly #runtime: Runtime;
  readonly #slot: MessageSlot;
  /** Undefined where the channel or the config allows no previews. */
  readonly #intervalMs: number | undefined;
  #draft: Draft;
  readonly #shownText: TurnOptions["shownText"];
  #text = "";
  /** What the draft has been given of the text. */
  #drafted = "";
  #shownAt: number | undefined;
  /** Set from when a preview is planned until it is stored. */
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;
  #writing: Promise<void> = Promise.resolve();

  constructor(runtime: Runtime, slot: MessageSlot, shownText?: TurnOptions["shownText"]) {
    const account = accountOf(runtime, slot.route);
    const streams = account?.can.edit && ruleAt(runtime.config(), slot.route, "streaming");
    this.#runtime = runtime;
    this.#slot = slot;
    this.#shownText = shownText;
    this.#intervalMs = streams
      ? (account.plugin.limits.editIntervalMs ?? DEFAULT_EDIT_INTERVAL_MS)
      : undefined;
    this.#draft = new Draft(formatFor(runtime, slot.route));
  }

  /** True once a preview is on its way to the chat. */
  get hasShown(): boolean {
    return this.#shownAt !== undefined;
  }

  /** The text so far, if the person has begun to see it. */
  get partial(): string {
    return this.#shownAt === undefined ? "" : beforeUnfinishedTag(this.#visibleText());
  }

  push(delta: string): void {
    if (this.#intervalMs === undefined) return;
    this.#text += delta;
    if (!this.#timer) this.#planPreview(this.#intervalMs);
  }

  /** Starts over for another try of the model. The new text is written over the same messages. */
  restart(): void {
    this.#text = "";
    this.#resetDraft();
  }

  /** No preview is written once this has resolved. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#writing;
  }

  /** The changes that make the message final. Empty text removes what was shown of it. */
  async finish(raw: string): Promise<Change[]> {
    await this.close();
    const { route } = this.#slot;
    const { text, tag } = readTags(raw);
    const rendered = await runInSlices(this.#draft.finish(text));
    const pieces = withWholeText(this.#runtime, route, rendered, { markdown: text });
    const payload = await answerPayload(this.#runtime, route, tag);
    return compose(this.#runtime, this.#slot, { pieces, payload });
  }

  #visibleText(): string {
    return this.#shownText?.(this.#text, false) ?? this.#text;
  }

  #resetDraft(): void {
    this.#drafted = "";
    this.#draft = new Draft(formatFor(this.#runtime, this.#slot.route));
  }

  /** A hosted chat shows the answer in one piece, from its source, and not from its parts. */
  #storeDraft(): Change[] {
    const { route, turnId, source } = this.#slot;
    if (!source?.entryId || !capabilitiesAt(this.#runtime, route).selfHosted) return [];
    const draft = { entryId: source.entryId, text: readTags(this.partial).text };
    return [update("turns", turnId, { draft })];
  }

  #planPreview(intervalMs: number): void {
    if (this.#isClosed) return;
    const wait = this.#shownAt === undefined ? 0 : this.#shownAt + intervalMs - performance.now();
    const write = async (): Promise<void> => {
      const text = this.#text;
      await this.#preview().catch((error: unknown) =>
        this.#runtime.log.warn({ error }, "A preview could not be stored"),
      );
      this.#timer = undefined;
      if (this.#text !== text) this.#planPreview(intervalMs);
    };
    this.#timer = setTimeout(
      () => {
        this.#writing = write();
      },
      Math.max(wait, SHORTEST_WAIT_MS),
    );
  }

  async #preview(): Promise<void> {
    const runtime = this.#runtime;
    const visible = this.#visibleText();
    if (!visible.startsWith(this.#drafted)) this.#resetDraft();
    this.#draft.push(visible.slice(this.#drafted.length));
    this.#drafted = visible;
    const { pieces, tag } = await runInSlices(this.#draft.preview());
    if (pieces.length === 0 || this.#isClosed) return;
    this.#shownAt = performance.now();
    const payload = await answerPayload(runtime, this.#slot.route, tag);
    const changes = await compose(runtime, this.#slot, { pieces, payload, preview: true });
    await runtime.commit([...changes, ...this.#storeDraft()], { repeatable: true });
  }
}
