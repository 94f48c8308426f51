import type { SessionView } from "@forkline/gateway/views";
import type { ChatMessage } from "@forkline/plugin-webchat/protocol";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../parts/icons.tsx";
import { Markdown, plainTextOf } from "../parts/markdown.tsx";
import { Files } from "../parts/page.tsx";
import type { Chat } from "./chat.ts";
import { Editor } from "./editor.tsx";
import { MessageActions } from "./message-actions.tsx";
import { SentFile } from "./sent-file.tsx";

const EXCERPT = 300;

/** One line of a message, with its author. */
export function Excerpt({ of, assistant }: { of: ChatMessage; assistant: string }): VNode {
  const { fromSelf, text, files, file } = of;
  const start = text.slice(0, EXCERPT);
  const words = useMemo(() => (fromSelf ? plainTextOf(start) : start), [fromSelf, start]);
  return (
    <>
      <Icon name="reply" />
      <b>{fromSelf ? assistant : "You"}</b> <span>{words || file?.name || files?.join(", ")}</span>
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
  limits: NonNullable<SessionView["chat"]>;
  isEditing: boolean;
  reply(message: ChatMessage): void;
  /** Opens the editor on a message, or closes it. */
  edit(id: string | undefined): void;
}

export function Message(props: Props): VNode {
  const { chat, message, assistant, limits, isEditing, reply, edit } = props;
  const { id, fromSelf, replyToId, buttons, preview, files, file } = message;
  const change = chat.unstoredChange(id);
  const text = change?.type === "edit" ? change.text : message.text;
  const sending = props.sending || change !== undefined;
  const reactions = chat.reactions.on(id);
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
      {isEditing ? (
        <Editor
          original={text}
          mostCharacters={limits.messageCharacters}
          save={(next) => chat.edit(message, next)}
          close={() => edit(undefined)}
        />
      ) : (
        <div class="body">
          {file && <SentFile file={file} load={() => chat.file(id)} />}
          {fromSelf ? <Markdown text={text} /> : text}
          <Files names={files} />
        </div>
      )}
      {reactions.length > 0 && (
        <ul class="reactions" aria-label="Reactions">
          {reactions.map((emoji) => (
            <li key={emoji}>{emoji}</li>
          ))}
        </ul>
      )}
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
        <footer class="shown">{change?.type === "delete" ? "Deleting…" : "Sending…"}</footer>
      ) : (
        !isEditing && (
          <MessageActions
            {...{ chat, message }}
            reply={() => reply(message)}
            edit={limits.edits ? () => edit(id) : undefined}
          />
        )
      )}
    </article>
  );
}
