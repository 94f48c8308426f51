/** What the gateway has not stored yet, and what it has turned down. */
import type { MessageItem } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { IconButton } from "../parts/icons.tsx";
import type { Chat } from "./chat.ts";
import type { Outgoing } from "./outbox.ts";
import { forgetFiles } from "./uploads.ts";

export function unsentItems({ frame, quote, attached }: Outgoing): MessageItem[] {
  if (frame.type !== "say" || frame.hidden) return [];
  const { id, text } = frame;
  return [{ kind: "person", key: id, id, at: Date.now(), text, quote, files: attached }];
}

export function Refused({ chat: { outbox, draft } }: { chat: Chat }): VNode {
  const show = (outgoing: Outgoing): VNode => {
    const { frame, refusal, quote, attached = [] } = outgoing;
    const text = "text" in frame ? frame.text : "";
    const putBack = (): void => {
      outbox.remove(outgoing);
      draft.putBack({ text, quote, attached });
    };
    const dismiss = (): void => {
      outbox.remove(outgoing);
      forgetFiles(attached);
    };
    return (
      <div key={frame.id} class="problem refused" role="alert">
        <span>
          Not sent. {refusal} {text && <q>{text}</q>}
        </span>
        {"text" in frame && (
          <IconButton icon="edit" label="Put it back in the field" onClick={putBack} />
        )}
        <IconButton icon="close" label="Dismiss" onClick={dismiss} />
      </div>
    );
  };
  return <>{outbox.refused.map(show)}</>;
}
