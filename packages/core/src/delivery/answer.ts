import { ruleAt } from "../access/rules.ts";
import { accountOf, type Core } from "../core.ts";
import type { Change } from "../ports/store.ts";
import { Draft } from "../text/draft.ts";
import { beforeUnfinishedTag, readTags } from "../text/tags.ts";
import { answerPayload, compose, formatFor, piecesOf, type Slot } from "./compose.ts";

/** One message of the model's on its way to the chat. Its previews and its final text share parts. */
export class Answer {
  readonly #core: Core;
  readonly #slot: Slot;
  readonly #intervalMs: number | undefined;
  #draft: Draft;
  #text = "";
  #shownAt: number | undefined;
  #cancel: (() => void) | undefined;
  #writing: Promise<void> = Promise.resolve();

  constructor(core: Core, slot: Slot) {
    const account = accountOf(core, slot.route);
    const streams = account?.api?.edit && ruleAt(core.config(), slot.route, "streaming");
    this.#core = core;
    this.#slot = slot;
    this.#intervalMs = streams ? (account.plugin.limits.editIntervalMs ?? 1000) : undefined;
    this.#draft = new Draft(formatFor(core, slot.route));
  }

  /** What has come so far, if the person has begun to see it. */
  get partial(): string {
    return this.#shownAt === undefined ? "" : beforeUnfinishedTag(this.#text);
  }

  push(delta: string): void {
    if (this.#intervalMs === undefined) return;
    this.#text += delta;
    this.#draft.push(delta);
    if (this.#cancel) return;
    // Even the first preview waits a moment: an answer that is complete by then needs no edit.
    const due =
      this.#shownAt === undefined ? 0 : this.#shownAt + this.#intervalMs - performance.now();
    const timer = setTimeout(() => this.#preview(), Math.max(due, 10));
    this.#cancel = () => clearTimeout(timer);
  }

  /** The model is being asked again. Its new text is written over the same messages. */
  restart(): void {
    this.#text = "";
    this.#draft = new Draft(formatFor(this.#core, this.#slot.route));
  }

  /** No preview is written once this has resolved. */
  async close(): Promise<void> {
    this.#cancel?.();
    await this.#writing;
  }

  /** The changes that make the message final. No text removes what was shown of it. */
  async finish(raw: string): Promise<Change[]> {
    await this.close();
    const { route } = this.#slot;
    const { text, tag } = readTags(raw);
    const pieces = piecesOf(this.#core, route, { markdown: text });
    return compose(this.#core, this.#slot, {
      pieces,
      payload: await answerPayload(this.#core, route, tag),
    });
  }

  #preview(): void {
    const core = this.#core;
    this.#cancel = undefined;
    const { pieces, tag } = this.#draft.preview();
    if (pieces.length === 0) return;
    this.#shownAt = performance.now();
    this.#writing = this.#writing
      .then(async () => {
        const payload = await answerPayload(core, this.#slot.route, tag);
        const changes = await compose(core, this.#slot, { pieces, payload, preview: true });
        await core.journal.commit(changes, { repeatable: true });
      })
      .catch((error: unknown) => core.log.warn({ error }, "A preview could not be stored"));
  }
}
