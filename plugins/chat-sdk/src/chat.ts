/**
 * Plays the Chat SDK's `ChatInstance` for an adapter. The SDK's own class is not used, because it
 * marks a message as seen before it is handled, and drops messages to a busy thread.
 */
import type { Logger, Receiver } from "@forkline/sdk";
import type { ActionEvent, AdapterMessage, ReactionEvent, WebhookOptions } from "./adapter.ts";
import { messageOf, placeOf, pressOf, reactionOf } from "./inbound.ts";
import type { Bridged } from "./load.ts";
import { adapterLogger } from "./logger.ts";
import type { State } from "./state.ts";

/** Runs a step that reports an event, and resolves once that is stored or has failed. */
export type Report = (step: (receiver: Receiver) => Promise<void>) => Promise<void>;

type MessageSource = AdapterMessage | (() => Promise<AdapterMessage>);

const resolve = async (source: MessageSource): Promise<AdapterMessage> =>
  typeof source === "function" ? source() : source;

export interface Chat {
  processMessage(
    adapter: unknown,
    threadId: string,
    source: MessageSource,
    options?: WebhookOptions,
  ): Promise<void>;
}

export function createChat(bridged: Bridged, state: State, log: Logger, report: Report): Chat {
  const { adapter, platform } = bridged;

  function pass(
    threadId: string,
    options: WebhookOptions | undefined,
    step: Parameters<Report>[0],
  ): Promise<void> {
    const task =
      platform.isOwnThread?.(threadId, adapter) === false ? Promise.resolve() : report(step);
    // The Teams adapter holds its response until it has been given the task.
    options?.waitUntil?.(task);
    return task;
  }

  const processMessage: Chat["processMessage"] = (_adapter, threadId, source, options) =>
    pass(threadId, options, async (receiver) => {
      const message = await resolve(source);
      if (!message.author.isMe) await receiver.message(messageOf(bridged, threadId, message));
    });

  const chat = {
    getState: () => state,
    getLogger: () => adapterLogger(log),
    getUserName: () => adapter.userName,
    processMessage,
    handleIncomingMessage: processMessage,
    processAction: (event: ActionEvent, options?: WebhookOptions) =>
      pass(event.threadId, options, (receiver) => receiver.press(pressOf(bridged, event))),
    processReaction: (event: ReactionEvent, options?: WebhookOptions) =>
      pass(event.threadId, options, async (receiver) => {
        if (event.added && !event.user.isMe) await receiver.reacted(reactionOf(bridged, event));
      }),
    processMessageUpdated: (
      event: { threadId: string; message: MessageSource },
      options?: WebhookOptions,
    ) =>
      pass(event.threadId, options, async (receiver) => {
        const edited = await resolve(event.message);
        const editedAt = edited.metadata?.editedAt?.getTime();
        if (edited.author.isMe || !editedAt) return;
        await receiver.edited({ message: messageOf(bridged, event.threadId, edited), editedAt });
      }),
    processMessageDeleted: (
      { threadId, messageId }: { threadId: string; messageId: string },
      options?: WebhookOptions,
    ) =>
      pass(threadId, options, (receiver) =>
        receiver.deleted({ place: placeOf(adapter, threadId), messageId }),
      ),
  };
  // Each version of the SDK adds kinds of events, and an adapter expects its method to exist.
  return new Proxy(chat, {
    get: (known, name) =>
      Reflect.get(known, name) ??
      (/^(process|abortTurn)/.test(String(name)) ? async () => {} : undefined),
  });
}
