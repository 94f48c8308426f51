import type { ConversationPage, MessageItem, QuoteView } from "@forkline/gateway/views";
import type { Delete, Edit } from "@forkline/plugin-webchat/protocol";
import type { VNode } from "preact";
import { Icon } from "../parts/icons.tsx";
import { Markdown } from "../parts/markdown.tsx";
import { readerPage } from "../route.ts";
import type { Actions } from "./actions.ts";
import type { Limits } from "./composer.tsx";
import { Editor } from "./editor.tsx";
import { MessageFile } from "./file.tsx";
import { MessageActions } from "./message-actions.tsx";

/** One line of a quoted message, with its author. */
export function Excerpt({ of, assistant }: { of: QuoteView; assistant: string }): VNode {
  return (
    <>
      <Icon name="reply" />
      <b>{of.fromSelf ? assistant : "You"}</b> <span>{of.text}</span>
    </>
  );
}

export interface MessageProps {
  item: MessageItem;
  assistant: string;
  actions: Actions;
  access: ConversationPage["access"];
  /** Undefined where the web chat is off. */
  limits: Limits | undefined;
  isUnsent: boolean;
  /** An edit or a deletion that the page does not have back from the gateway yet. */
  change: Edit | Delete | undefined;
  isEditing: boolean;
  canRetry: boolean;
}

function Body({ item, actions, change }: MessageProps): VNode {
  const { kind, isMarkdown, files } = item;
  const text = change?.type === "edit" ? change.text : item.text;
  return (
    <div class="body">
      {kind === "person" ? text : text && <Markdown text={text} literal={!isMarkdown} />}
      {files?.length ? (
        <ul class="attachments">
          {files.map((file, index) => (
            <MessageFile key={`${index} ${file.path}`} file={file} api={actions.chat.api} />
          ))}
        </ul>
      ) : null}
    </div>
  );
}

/** Says where the model's view of a message differs from the chat's. */
function Remark({ item: { edit, editable, isDeclined, kind } }: MessageProps): VNode | null {
  if (isDeclined && kind === "person") {
    return <p class="remark">The model declined this, and no longer reads it.</p>;
  }
  return edit === "noted" ? (
    <p class="remark">
      Edited afterwards to <q>{editable}</q>
    </p>
  ) : null;
}

export function Message(props: MessageProps): VNode {
  const { item, assistant, actions, access, limits, isUnsent, change, isEditing } = props;
  const { kind, id, key, author, job, quote, buttons, emoji } = item;
  const isPending = isUnsent || change !== undefined;
  return (
    <article
      id={id && `message-${id}`}
      data-key={key}
      class={`message ${kind === "person" ? kind : `assistant ${kind}`}`}
      aria-label={kind === "person" ? (author ?? "You") : assistant}
      aria-busy={item.isDraft || isPending}
      tabIndex={-1}
    >
      {job && (
        <a class="tag background" href={readerPage(job.id)}>
          <Icon name="clock" />
          <span>Job: {job.title}</span>
        </a>
      )}
      {author && <span class="author">{author}</span>}
      {quote && (
        <button type="button" class="quote" onClick={() => actions.goToQuote(quote)}>
          <Excerpt of={quote} assistant={assistant} />
        </button>
      )}
      {isEditing && limits ? (
        <Editor
          original={item.editable ?? item.text}
          mostCharacters={limits.messageCharacters}
          save={(text) => actions.edit(item, text)}
          close={() => actions.controls.setEditing(undefined)}
        />
      ) : (
        <Body {...props} />
      )}
      <Remark {...props} />
      {emoji && (
        <ul class="reactions" aria-label="Reactions">
          {emoji.map((each) => (
            <li key={each}>{each}</li>
          ))}
        </ul>
      )}
      {id && buttons?.length && access !== "foreign" ? (
        <div class="choices">
          {buttons.map(({ label, value }) => (
            <button
              key={value}
              type="button"
              class="button"
              onClick={({ detail: clicks }) => clicks < 2 && actions.press(id, value)}
            >
              {label}
            </button>
          ))}
        </div>
      ) : null}
      {isPending && <footer>{change?.type === "delete" ? "Deleting…" : "Sending…"}</footer>}
      {!isPending && !isEditing && <MessageActions {...props} />}
    </article>
  );
}
