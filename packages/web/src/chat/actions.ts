/** What a person can do on a conversation's page. */
import type { MessageItem, QuoteView } from "@forkline/gateway/views";
import { reasonOf } from "@forkline/sdk";
import { plainTextOf } from "../parts/markdown.tsx";
import { CHAT_PAGE, readerPage } from "../route.ts";
import type { Chat } from "./chat.ts";
import type { Written } from "./draft.ts";
import type { Feed } from "./feed.ts";

const QUOTE_LENGTH = 300;

/** The parts of the page that actions work on. */
export interface PageControls {
  /** Scrolls to an entry or a message. Returns false if it is not loaded. */
  reveal(target: string): boolean;
  toEnd(): void;
  /** Opens the editor on an item, or closes it. */
  setEditing(key: string | undefined): void;
}

export class Actions {
  readonly chat: Chat;
  readonly controls: PageControls;
  readonly #feed: Feed;
  #isBranching = false;

  constructor(chat: Chat, feed: Feed, controls: PageControls) {
    this.chat = chat;
    this.#feed = feed;
    this.controls = controls;
  }

  /** Sends a message to the conversation on show. One that has ended is branched first. */
  async send(written: Written): Promise<void> {
    const { access, items = [] } = this.#feed.page ?? {};
    const last = items.findLast(({ entryId }) => entryId)?.entryId;
    const problem = access === "branch" && last ? await this.#branch(last) : undefined;
    if (problem) return this.chat.draft.putBack(written, [problem]);
    return this.#inConversation(() => this.chat.say(written));
  }

  retry(): Promise<void> {
    return this.#inConversation(() => this.chat.command("/retry"));
  }

  edit(item: MessageItem, text: string): Promise<void> {
    return this.#inConversation(() => this.chat.edit(item, text));
  }

  /** Moves the chat to the conversation on show. */
  continueHere(): Promise<void> {
    return this.#follow(this.chat.command(`/switch ${this.#feed.page?.conversation?.id}`));
  }

  press(messageId: string, value: string): Promise<void> {
    return this.#follow(this.chat.press(messageId, value));
  }

  async branchFrom(entryId: string): Promise<void> {
    if (this.#isBranching) return;
    this.#isBranching = true;
    const problem = await this.#branch(entryId);
    if (problem) this.chat.draft.set({}, [problem]);
    else await this.#follow(this.#feed.show(undefined));
    this.#isBranching = false;
  }

  reply({ id: messageId = "", kind, text, isMarkdown, files = [] }: MessageItem): void {
    const start = text.slice(0, QUOTE_LENGTH);
    const words =
      (isMarkdown ? plainTextOf(start) : start) || files.map(({ name }) => name).join(", ");
    this.chat.draft.set({ quote: { messageId, fromSelf: kind !== "person", text: words } });
  }

  /** Shows a quoted message: here, after loading back to it, or else in its own conversation. */
  async goToQuote({ messageId, target = messageId, conversationId }: QuoteView): Promise<void> {
    if (this.controls.reveal(target)) return;
    await this.#feed.reach(target);
    // The loaded items are on the page from the next frame on.
    await new Promise(requestAnimationFrame);
    if (this.controls.reveal(target) || !conversationId) return;
    location.hash = readerPage(conversationId, target);
  }

  /** Returns the reason if it failed. */
  #branch(entryId: string): Promise<string | undefined> {
    const path = `chat/entries/${encodeURIComponent(entryId)}/branch`;
    return this.chat.api.post(path).then(() => undefined, reasonOf);
  }

  /** Frames are handled in order, so one that follows `/switch` goes to that conversation. */
  #inConversation(send: () => Promise<void>): Promise<void> {
    const { access, conversation } = this.#feed.page ?? {};
    if (access === "switch") void this.chat.command(`/switch ${conversation?.id}`);
    return this.#follow(send());
  }

  /** Shows what an action leads to, unless the person has gone to another page meanwhile. */
  async #follow(action: Promise<void>): Promise<void> {
    const { hash } = location;
    this.controls.toEnd();
    await action;
    if (location.hash === hash) location.hash = CHAT_PAGE;
  }
}
