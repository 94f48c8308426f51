import type { ChatMessage } from "@forkline/plugin-webchat/protocol";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Icon, IconButton } from "../parts/icons.tsx";
import { CopyButton, Markdown, plainTextOf } from "../parts/markdown.tsx";
import { Files, Time } from "../parts/page.tsx";
import type { Chat } from "./chat.ts";

const EXCERPT = 300;

/** One line of a message, with its author. */
export function Excerpt({ of, assistant }: { of: ChatMessage; assistant: string }): VNode {
  const { fromSelf, text, files } = of;
  const start = text.slice(0, EXCERPT);
  const words = useMemo(() => (fromSelf ? plainTextOf(start) : start), [fromSelf, start]);
  return (
    <>
      <Icon name="reply" />
      <b>{fromSelf ? assistant : "You"}</b> <span>{words || files?.join(", ")}</span>
    </>
  );
}

function goTo(id: string): void {
  const target = document.getElementById(`message-${id}`);
  target?.scrollIntoView({ block: "center" });
  target?.focus({ preventScroll: true });
}

interface Props {
  chat: Chat;
  message: ChatMessage;
  assistant: string;
  /** The gateway has not stored it yet. */
  sending?: boolean;
  reply(message: ChatMessage): void;
}

export function Message({ chat, message, assistant, sending, reply }: Props): VNode {
  const { id, fromSelf, at, text, replyToId, buttons, preview, files } = message;
  const quoted = replyToId === undefined ? undefined : chat.timeline.find(replyToId);
  return (
    <article
      id={`message-${id}`}
      class={`message ${fromSelf ? "assistant" : "person"}`}
      aria-label={fromSelf ? assistant : "You"}
      aria-busy={preview || sending}
      tabIndex={-1}
    >
      {quoted && (
        <button type="button" class="quote" onClick={() => goTo(quoted.id)}>
          <Excerpt of={quoted} assistant={assistant} />
        </button>
      )}
      <div class="body">
        {fromSelf ? <Markdown text={text} /> : text}
        <Files names={files} />
      </div>
      {buttons?.length ? (
        <div class="choices">
          {buttons.map(({ label, value }) => (
            <button key={value} type="button" class="button" onClick={() => chat.press(id, value)}>
              {label}
            </button>
          ))}
        </div>
      ) : null}
      {sending ? (
        <footer class="shown">Sending…</footer>
      ) : (
        <footer>
          <IconButton icon="reply" label="Reply" onClick={() => reply(message)} />
          <IconButton
            icon="branch"
            label="Branch from here"
            onClick={() => chat.command("/branch", id)}
          />
          <CopyButton text={text} />
          <Time at={at} />
        </footer>
      )}
    </article>
  );
}
