import type { ConversationPage } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { CHAT_PAGE } from "../route.ts";
import { describe } from "../tree/kinds.ts";
import type { Actions } from "./actions.ts";

const WHAT_WRITING_DOES = {
  switch: "Writing here moves the chat to it.",
  branch: "Writing here starts a branch from its end.",
  forkIsOpen: "To write here, leave the open fork first.",
  foreign: "The web chat cannot write in it.",
};

interface Props {
  page: ConversationPage;
  hasChat: boolean;
  actions: Actions;
}

/** Says so when the conversation on show is not the one that the chat is in. */
export function Elsewhere({
  page: { access, conversation },
  hasChat,
  actions,
}: Props): VNode | null {
  if (access === "current" || !conversation) return null;
  return (
    <div class="card elsewhere">
      <div>
        <b>{conversation.title}</b>
        <span class="muted">
          {describe(conversation)}. {WHAT_WRITING_DOES[access]}
        </span>
      </div>
      {hasChat && (
        <a class="button" href={CHAT_PAGE}>
          Back to the chat
        </a>
      )}
      {access === "switch" && (
        <button type="button" class="button primary" onClick={() => actions.continueHere()}>
          Continue here
        </button>
      )}
    </div>
  );
}
