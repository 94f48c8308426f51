import type { ChatMessage } from "@forkline/plugin-webchat/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../parts/icons.tsx";
import { CopyButton } from "../parts/markdown.tsx";
import { Time } from "../parts/page.tsx";
import type { Chat } from "./chat.ts";

const REACTIONS = ["👍", "👎", "❤️", "😂", "🎉", "🤔"];
const DELETE_QUESTION =
  "Delete this message? The assistant forgets it. Answers that repeat it stay.";

/** The host ignores an edit of a command. */
export const canEdit = ({ fromSelf, text }: ChatMessage): boolean =>
  !fromSelf && !/^\/\p{L}[\p{L}-]*(\s|$)/u.test(text);

interface Props {
  chat: Chat;
  message: ChatMessage;
  reply(): void;
  /** Left out where the gateway ignores edits. */
  edit?: () => void;
}

/** The buttons under a message. */
export function MessageActions({ chat, message, reply, edit }: Props): VNode {
  const { id, fromSelf, at, text, edited } = message;
  const [isPicking, setPicking] = useState(false);

  function react(emoji: string): void {
    if (!chat.reactions.on(id).includes(emoji)) chat.react(id, emoji);
    setPicking(false);
  }

  return (
    <footer class={isPicking ? "shown" : undefined}>
      {fromSelf && <IconButton icon="smile" label="React" onClick={() => setPicking(!isPicking)} />}
      {isPicking ? (
        REACTIONS.map((emoji) => (
          <button key={emoji} type="button" class="icon-button emoji" onClick={() => react(emoji)}>
            {emoji}
          </button>
        ))
      ) : (
        <>
          <IconButton icon="reply" label="Reply" onClick={reply} />
          <IconButton
            icon="branch"
            label="Branch from here"
            onClick={() => chat.command("/branch", id)}
          />
          {text && <CopyButton text={text} />}
          {edit && canEdit(message) && <IconButton icon="edit" label="Edit" onClick={edit} />}
          {!fromSelf && (
            <IconButton
              icon="trash"
              label="Delete"
              onClick={() => confirm(DELETE_QUESTION) && chat.delete(id)}
            />
          )}
          <Time at={at} />
          {edited && <span>&nbsp;· edited</span>}
        </>
      )}
    </footer>
  );
}
