import type { SessionView } from "@forkline/gateway/views";
import type { ChatMessage, Say } from "@forkline/plugin-webchat/protocol";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { IconButton } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";
import type { Chat } from "./chat.ts";
import { Composer, type Limits } from "./composer.tsx";
import { Message } from "./message.tsx";
import { canEdit } from "./message-actions.tsx";
import { useScrolling } from "./scrolling.ts";

const OPENERS = [
  ["Hello! What can you do?", "Start a conversation"],
  ["/help", "See every command"],
  ["/threading", "See which answers quote you"],
] as const;

function Welcome({ chat, session }: { chat: Chat; session: SessionView }): VNode {
  return (
    <div class="empty">
      <img src="icon.svg" alt="" width="48" height="48" />
      <h2>Talk to {session.assistant}</h2>
      <p>Reply to any message to quote it, or branch from it to try another way.</p>
      {!session.model && (
        <p>
          No model is set, so your words are only echoed. For Claude, set{" "}
          <code>ANTHROPIC_API_KEY</code> and start again.
        </p>
      )}
      <div class="openers">
        {OPENERS.map(([text, what]) => (
          <button key={text} type="button" class="card" onClick={() => chat.say({ text })}>
            <b>{text}</b>
            <span class="muted">{what}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

const asMessage = ({ id, text, replyToId, files }: Say): ChatMessage => ({
  id,
  text,
  replyToId,
  fromSelf: false,
  at: Date.now(),
  files: files?.map(({ name }) => name),
});

export function ChatPage(props: { chat: Chat; session: SessionView; limits: Limits }): VNode {
  const { chat, session, limits } = props;
  const { timeline } = chat;
  const { messages } = timeline;
  const [, setVersion] = useState(0);
  const [replyTo, reply] = useState<ChatMessage>();
  const [editing, edit] = useState<string>();
  const { ref, atEnd, toEnd } = useScrolling(messages[0]?.id);
  useLayoutEffect(() => {
    chat.onChange = () => setVersion((version) => version + 1);
    return () => {
      chat.onChange = undefined;
    };
  }, [chat]);
  const lastSent = chat.unstored.at(-1)?.id;
  useLayoutEffect(() => void (lastSent && toEnd()), [lastSent]);

  const sending = chat.unstored.flatMap((frame) =>
    frame.type === "say" && !frame.hidden && !timeline.find(frame.id) ? asMessage(frame) : [],
  );
  const isWriting = messages.some(({ preview }) => preview);
  const shared = {
    chat,
    reply,
    edit,
    assistant: session.assistant,
    limits,
  };
  return (
    <>
      <div class="scrolls" ref={ref}>
        <div class="column" role="log" aria-label="Messages">
          {timeline.more && (
            <button type="button" class="button earlier" onClick={() => chat.loadEarlier()}>
              Show earlier messages
            </button>
          )}
          {timeline.loaded && messages.length + sending.length === 0 && (
            <Welcome chat={chat} session={session} />
          )}
          {[...messages, ...sending].map((message, index) => (
            <Message
              key={message.id}
              message={message}
              sending={index >= messages.length}
              isEditing={message.id === editing}
              {...shared}
            />
          ))}
          {chat.refused.map(({ frame, reason }) => (
            <div key={frame.id} class="problem refused" role="alert">
              <span>
                Not sent. {reason} {"text" in frame && <q>{frame.text}</q>}
              </span>
              <IconButton icon="close" label="Dismiss" onClick={() => chat.dismiss(frame.id)} />
            </div>
          ))}
          {chat.typing && !isWriting && (
            <div class="typing" role="img" aria-label={`${session.assistant} is writing`}>
              <i />
              <i />
              <i />
            </div>
          )}
          <Problem text={chat.problem} />
        </div>
      </div>
      <div class="column foot">
        {!atEnd && (
          <IconButton icon="down" label="Go to the newest" class="to-end" onClick={toEnd} />
        )}
        <Composer
          {...{ chat, limits, replyTo }}
          assistant={session.assistant}
          busy={chat.typing || isWriting}
          isEditing={editing !== undefined}
          editLast={() => limits.edits && edit(messages.findLast(canEdit)?.id)}
          endReply={() => reply(undefined)}
        />
      </div>
    </>
  );
}
