/** What becomes of an edit, by what has become of its message. */
import type { MessageEdit } from "@forkline/sdk";
import { ruleAt } from "../../access/rules.ts";
import { overheardLine } from "../../conversations/overheard.ts";
import { copyToKeep } from "../../delivery/hosted-message.ts";
import type { EditAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import type { Change } from "../../kernel/events.ts";
import { expectRow, update } from "../../ports/changes.ts";
import { withTranscript } from "../../records/inputs.ts";
import { linkText, type MessageLink } from "../../records/messages.ts";
import { assistantOfKey, messageKey } from "../../records/route.ts";
import { digest } from "../../support/ids.ts";
import { HOUR } from "../../support/time.ts";
import { decideAnsweredEdit } from "./answered-message.ts";
import { isUserEntry } from "./exchange.ts";

const ignored = (reason: string): Decision => ({
  explanation: `Ignored an edit. ${reason}`,
  changes: [],
});

const isRecent = (ctx: Context, at: number): boolean => at > ctx.now() - HOUR;

/** Links of format 1 have no digest. */
const hasSameText = (link: MessageLink, { message }: MessageEdit): boolean =>
  link.textDigest ? link.textDigest === digest(message.text) : link.text === linkText(message);

/** A plugin takes the mention out of the text, so an added mention is a change of its own. */
const isUnchanged = (link: MessageLink, edit: MessageEdit): boolean =>
  hasSameText(link, edit) && (!edit.message.mentioned || link.mentionsSelf === true);

/** An edit can overtake its message, and then stands for it. */
async function decideUnknown(
  ctx: Context,
  edit: MessageEdit,
  action: EditAction,
): Promise<Decision> {
  const { message, editedAt } = edit;
  const id = messageKey(action.asked, message.id);
  const isOnItsWay = (await ctx.store.get("inbox", id))?.state === "new";
  if (!isOnItsWay && !isRecent(ctx, message.sentAt ?? editedAt)) {
    return ignored("Its message is not known, and is over an hour old.");
  }
  const decision = await action.takeAsMessage();
  return { ...decision, changes: [...decision.changes, update("links", id, { editedAt })] };
}

async function decideOverheard(
  ctx: Context,
  link: MessageLink,
  edit: MessageEdit,
  action: EditAction,
): Promise<Decision> {
  const { overheardAs = [] } = link;
  const line = overheardLine(action.asked.person, edit.message);
  if (isRecent(ctx, link.at) && (await action.isAddressed())) {
    const decision = await action.takeAsMessage(overheardAs.at(-1));
    return {
      ...decision,
      changes: [...decision.changes, update("links", link.id, { overheardAs })],
    };
  }
  if (!line || hasSameText(link, edit)) return ignored("The text is unchanged.");
  const { overheard } = (await ctx.store.get("places", link.placeKey)) ?? {};
  const index = overheard?.lastIndexOf(overheardAs.at(-1) ?? "") ?? -1;
  return {
    explanation: "An edit of talk that is kept as context.",
    changes: [
      update("links", link.id, { overheardAs: [...overheardAs, line] }),
      ...(index >= 0
        ? [update("places", link.placeKey, { overheard: overheard?.with(index, line) })]
        : []),
    ],
  };
}

async function decidePromptEdit(
  ctx: Context,
  { id: linkId, entryId = "" }: MessageLink,
  conversationId: string,
  text: string,
  action: EditAction,
): Promise<Decision> {
  const queue = await ctx.store.find("queue", { conversationId });
  const waiting = queue.find((input) => input.kind === "message" && input.linkId === linkId);
  if (waiting?.kind === "message") {
    const changes = [
      expectRow("queue", waiting.id, { id: waiting.id }),
      update("queue", waiting.id, { text: withTranscript(text, waiting.transcript) }),
    ];
    return { conversationId, explanation: "An edit of a waiting message.", changes };
  }
  const entry = await ctx.store.get("entries", entryId);
  if (!entry || !isUserEntry(entry)) return ignored("Its message was never answered.");
  return decideAnsweredEdit(ctx, action, { linkId, entry });
}

/** Whether the model read the message as talk among others, and neither said nor ran anything. */
async function metSilence({ store }: Context, { entryId = "" }: MessageLink): Promise<boolean> {
  const entry = await store.get("entries", entryId);
  if (entry?.kind !== "user" || !entry.inputs?.every(({ unaddressed }) => unaddressed))
    return false;
  const reply = await store.get("entries", `${entry.turnId}.0`);
  return reply?.kind === "assistant" && !reply.text.trim() && reply.calls.length === 0;
}

async function decideKnown(
  ctx: Context,
  link: MessageLink,
  edit: MessageEdit,
  action: EditAction,
): Promise<Decision> {
  const { conversationId } = link;
  const { text, attachments = [] } = edit.message;
  if (isUnchanged(link, edit)) return ignored("The text is unchanged.");
  if (!conversationId) {
    return link.overheardAs
      ? decideOverheard(ctx, link, edit, action)
      : ignored("Its message was no prompt.");
  }
  const scope = (await ctx.store.get("conversations", conversationId))?.scope;
  if (scope && assistantOfKey(scope) !== action.asked.assistant) {
    return ignored("Its message went to an assistant that no longer answers here.");
  }
  if (isRecent(ctx, link.at) && (await metSilence(ctx, link)) && (await action.isAddressed())) {
    return action.takeAsMessage();
  }
  if (hasSameText(link, edit)) return ignored("The text is unchanged.");
  if (!text.trim() && attachments.length === 0) return ignored("Nothing is left of the message.");
  const refusal = await action.refuseOverLimit();
  if (refusal) return refusal;
  const decision = await decidePromptEdit(ctx, link, conversationId, text, action);
  const replaced = update("links", link.id, { editedText: text });
  return { ...decision, changes: [...decision.changes, replaced] };
}

/** Whatever an edit leads to, quotes and the web chat show the message as it now reads. */
function showEdit(ctx: Context, link: MessageLink, edit: MessageEdit, action: EditAction): Change {
  const { message, editedAt } = edit;
  if (hasSameText(link, edit)) return update("links", link.id, { editedAt });
  const copy = copyToKeep(ctx, action.asked, message);
  return update("links", link.id, {
    editedAt,
    text: linkText(message),
    mentionsSelf: link.mentionsSelf || message.mentioned,
    textDigest: digest(message.text),
    copy: copy && { ...(link.copy ?? copy), content: copy.content },
  });
}

function whyNotCount(ctx: Context, action: EditAction): string | undefined {
  if (ruleAt(ctx.config(), action.asked, "onEdit") === "ignore") return "onEdit is ignore here.";
  return action.isCommand ? "It is a command." : undefined;
}

export async function decideEdit(
  ctx: Context,
  edit: MessageEdit,
  action: EditAction,
): Promise<Decision> {
  const link = await ctx.store.get("links", messageKey(action.asked, edit.message.id));
  const reason = whyNotCount(ctx, action);
  if (!link) return reason ? ignored(reason) : decideUnknown(ctx, edit, action);
  if (link.fromSelf || link.deleted) return ignored("It is no person's message, or was deleted.");
  if (edit.editedAt < (link.editedAt ?? 0)) return ignored("A later edit came first.");
  const decision = reason ? ignored(reason) : await decideKnown(ctx, link, edit, action);
  const { id, conversationId, entryId } = link;
  return {
    ...decision,
    changes: [
      // A turn that takes the message meanwhile changes what the edit has to do.
      expectRow("links", id, { conversationId, entryId }),
      ...decision.changes,
      showEdit(ctx, link, edit, action),
    ],
  };
}
