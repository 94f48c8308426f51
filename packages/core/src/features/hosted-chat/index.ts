/**
 * A chat that the gateway hosts shows one conversation at a time, drawn from its entries. This feature
 * stores on each link what the entries lack: where a notice belongs, and a person's files as they sent them.
 */
import { capabilitiesAt } from "../../channels/accounts.ts";
import type { Feature } from "../../kernel/feature.ts";
import { update } from "../../ports/changes.ts";
import { isNotice } from "../../records/messages.ts";
import { messageKey } from "../../records/route.ts";
import { conversationOnShow, conversationToShow } from "./placement.ts";
import { keepUpload, keepUploads } from "./uploads.ts";

export const hostedChat: Feature = {
  name: "hosted-chat",
  effects: { keepUpload },
  async onMessageLinked(ctx, { asked }, { id, attachments }) {
    if (!capabilitiesAt(ctx, asked).selfHosted) return [];
    const uploads = attachments && (await keepUploads(ctx, asked, attachments));
    const shownIn = await conversationOnShow(ctx, asked);
    return [update("links", messageKey(asked, id), { shownIn, uploads })];
  },
  async onPartLinked(ctx, part, linkId) {
    const { route, source, whole, messageId } = part;
    const isOnPath = source.entryId && !source.unprompted && !isNotice(part);
    if (isOnPath || !capabilitiesAt(ctx, route).selfHosted) return [];
    // A message that is edited stays where it was first shown.
    const placed = messageId ? {} : { shownIn: await conversationToShow(ctx, part) };
    return [update("links", linkId, { ...placed, whole, isNotice: isNotice(part) || undefined })];
  },
};
