/** What is kept of an allowed person's message, whatever becomes of it. */
import type { InboundMessage, MessageId } from "@forkline/sdk";
import { rememberPlace } from "../../channels/places.ts";
import { copyToKeep } from "../../delivery/hosted-message.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { askFeatures } from "../../kernel/feature.ts";
import { put, remove } from "../../ports/changes.ts";
import { linkText } from "../../records/messages.ts";
import {
  chatKey,
  messageKey,
  outsideThread,
  type PersonAt,
  placeKey,
} from "../../records/route.ts";
import { digest } from "../../support/ids.ts";

/** A longer handle holds the file itself, and links are kept for good. */
const LONGEST_KEPT_HANDLE = 8000;

export function linkMessage(
  ctx: Context,
  asked: PersonAt,
  message: InboundMessage,
  messageId: MessageId,
  at: number,
): Change[] {
  // What a message brings along from another chat is part of that message.
  const shared = message.replyTo?.messageId ? undefined : message.replyTo;
  const files = [...(message.attachments ?? []), ...(shared?.attachments ?? [])].filter(
    ({ handle }) => String(handle).length <= LONGEST_KEPT_HANDLE,
  );
  const id = messageKey(asked, messageId);
  return [
    // An earlier bot in this chat may have used the same message id.
    remove("links", id),
    put("links", {
      id,
      messageId,
      placeKey: placeKey(asked),
      text: linkText(message),
      attachments: files.length > 0 ? files : undefined,
      at,
      copy: copyToKeep(ctx, asked, message),
      fromSelf: false,
      mentionsSelf: message.mentioned,
      personId: asked.person.id,
      textDigest: digest(message.text),
    }),
  ];
}

async function rememberDirectChat({ store }: Context, asked: PersonAt): Promise<Change[]> {
  const { id } = asked.person;
  const latest = (await store.get("profiles", id))?.latestDirect;
  if (latest && chatKey(latest) === chatKey(asked)) return [];
  return [put("profiles", { id, latestDirect: outsideThread(asked) })];
}

export async function rememberMessage(
  ctx: DecisionContext,
  action: UserAction,
  message: InboundMessage,
  at: number,
): Promise<Change[]> {
  const { asked, messageId } = action;
  const isDirect = asked.place.chatType === "direct";
  return [
    rememberPlace(ctx, asked, {
      ...(messageId && { cursor: messageId }),
      ...(asked.chatTitle && { chatTitle: asked.chatTitle }),
      ...(isDirect && { person: asked.person }),
    }),
    ...(messageId ? linkMessage(ctx, asked, message, messageId, at) : []),
    ...(messageId
      ? await askFeatures(ctx, (each) => each.onMessageLinked?.(ctx, action, message))
      : []),
    ...(isDirect ? await rememberDirectChat(ctx, asked) : []),
  ];
}
