import type { Position, Versions } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CopyButton } from "../parts/copy-button.tsx";
import { IconButton } from "../parts/icons.tsx";
import { Time } from "../parts/page.tsx";
import { readerPage } from "../route.ts";
import type { MessageProps } from "./message.tsx";

const REACTIONS = ["👍", "👎", "❤️", "😂", "🎉", "🤔"];
const DELETE_QUESTION =
  "Delete this message? The assistant forgets it. Answers that repeat it stay.";

function VersionArrows({ number, count, previous, next }: Versions): VNode {
  const arrow = (icon: "left" | "right", label: string, to: Position | undefined): VNode => (
    <IconButton
      {...{ icon, label }}
      disabled={!to}
      onClick={() => to && location.assign(readerPage(to.conversationId, to.target))}
    />
  );
  return (
    <span class="versions">
      {arrow("left", "Previous version", previous)}
      {number} / {count}
      {arrow("right", "Next version", next)}
    </span>
  );
}

function Buttons(props: MessageProps & { pickReaction(): void }): VNode {
  const { item, actions, access, limits, canRetry, pickReaction } = props;
  const { kind, id, key, text, branchAt, editable, isDraft } = item;
  const canWrite = access === "current" || access === "switch";
  return (
    <>
      {id && kind !== "person" && <IconButton icon="smile" label="React" onClick={pickReaction} />}
      {id && <IconButton icon="reply" label="Reply" onClick={() => actions.reply(item)} />}
      {branchAt && access !== "foreign" && (
        <IconButton
          icon="branch"
          label="Branch from here"
          onClick={() => actions.branchFrom(branchAt)}
        />
      )}
      {text && !isDraft && <CopyButton text={text} />}
      {canWrite && canRetry && (
        <IconButton icon="retry" label="Retry" onClick={() => actions.retry()} />
      )}
      {canWrite && limits?.edits && editable !== undefined && (
        <IconButton icon="edit" label="Edit" onClick={() => actions.controls.setEditing(key)} />
      )}
      {id && kind === "person" && (
        <IconButton
          icon="trash"
          label="Delete"
          onClick={() => confirm(DELETE_QUESTION) && actions.chat.delete(id)}
        />
      )}
    </>
  );
}

/** The line under a message. */
export function MessageActions(props: MessageProps): VNode {
  const { id = "", at, edit, emoji: given, versions } = props.item;
  const [isPicking, setPicking] = useState(false);

  function react(emoji: string): void {
    if (!given?.includes(emoji)) void props.actions.chat.react(id, emoji);
    setPicking(false);
  }

  return isPicking ? (
    <footer>
      <IconButton icon="smile" label="React" onClick={() => setPicking(false)} />
      {REACTIONS.map((emoji) => (
        <button key={emoji} type="button" class="icon-button emoji" onClick={() => react(emoji)}>
          {emoji}
        </button>
      ))}
    </footer>
  ) : (
    <footer>
      <span class="tools">
        <Buttons {...props} pickReaction={() => setPicking(true)} />
        <Time at={at} />
      </span>
      {edit === "applied" && <span>edited</span>}
      {versions && <VersionArrows {...versions} />}
    </footer>
  );
}
