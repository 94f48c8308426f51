/** A message that its author has deleted, or asked to have forgotten, leaves every conversation. */
import { capabilitiesAt, commandHints } from "../../channels/accounts.ts";
import type { Command } from "../../kernel/command.ts";
import type { Feature } from "../../kernel/feature.ts";
import { update } from "../../ports/changes.ts";
import { firstQuoteId } from "../../records/messages.ts";
import { messageKey } from "../../records/route.ts";
import { forgetMessage } from "./forget.ts";

const forgetCommand: Command = {
  name: "forget",
  description: "Forget the message of yours that you reply to",
  async run(ctx, { asked, repliesTo, root }) {
    // Where replies are threads, the thread's root is the only message that can be replied to.
    const link = repliesTo ?? (capabilitiesAt(ctx, asked).threadReplies ? root : undefined);
    const forget = commandHints(ctx, asked)("forget");
    if (!link) return { say: `Send ${forget} as a reply to the message that I should forget.` };
    const isOwn = asked.place.chatType === "direct" || link.personId === asked.person.id;
    if (link.fromSelf || !isOwn) {
      return { say: "I can only forget a message of your own." };
    }
    return {
      say: "I have forgotten that message. An answer or summary that repeats it stays.",
      changes: await forgetMessage(ctx, asked, link),
    };
  },
};

export const messageDeletion: Feature = {
  name: "message-deletion",
  commands: [forgetCommand],
  async onDeletion(ctx, { place, messageId }, account) {
    const at = { ...account, place };
    const id = messageKey(at, messageId);
    const link =
      (await ctx.store.get("links", id)) ?? (await ctx.store.get("links", firstQuoteId(id)));
    if (!link) return { explanation: "A message that was never stored was deleted.", changes: [] };
    if (link.fromSelf) {
      const explanation = "A message of the assistant's was deleted. Its conversation keeps it.";
      return { explanation, changes: [update("links", id, { deleted: true })] };
    }
    return {
      conversationId: link.conversationId,
      explanation: "A message was deleted, and is forgotten.",
      changes: await forgetMessage(ctx, at, { ...link, id }),
    };
  },
};
