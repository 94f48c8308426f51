/** Which of a chat's stored events is handled next. */
import type { Context } from "../../kernel/context.ts";
import { isUnderWay } from "../../kernel/effects.ts";
import { pressedChoice } from "../../questions/choices.ts";
import { handlerFor } from "../../questions/questions.ts";
import type { InboxItem } from "../../records/inputs.ts";
import { commandIn } from "./commands.ts";
import { originOf } from "./event.ts";

/** How far the inbox looks past events that have to wait. */
const LOOK_AHEAD = 500;

const senderOf = ({ event }: InboxItem): string | undefined => event && originOf(event).sender?.id;

/** Whether an event is a command or a press that waits for nothing, such as a stop or an approval. */
async function interrupts(
  ctx: Context,
  { event, channel, accountId }: InboxItem,
): Promise<boolean> {
  if (event?.kind === "message")
    return commandIn(ctx, event.message.text)?.command.interrupts === true;
  if (event?.kind !== "press") return false;
  const choice = await pressedChoice(
    ctx,
    { channel, accountId, place: event.press.place },
    event.press.value,
  );
  return choice !== undefined && handlerFor(ctx, choice.question.kind)?.interrupts === true;
}

async function mustWait(ctx: Context, item: InboxItem, waiting: InboxItem[]): Promise<boolean> {
  const sender = senderOf(item);
  // An event with no sender, such as a deletion, may be about any earlier one.
  const isBehind = waiting.some((earlier) => sender === undefined || senderOf(earlier) === sender);
  return isBehind && !(await interrupts(ctx, item));
}

/**
 * The oldest event that waits for nothing. An event that waits for an effect holds back its sender's
 * later ones, so that their order is kept, and nobody else's. `byTime` orders by when events were
 * written and not by when they were stored, since catching up stores older ones later.
 */
export async function nextItem(
  ctx: Context,
  chat: string,
  byTime: boolean,
): Promise<InboxItem | undefined> {
  const effects = await ctx.store.find("effects", { loopKey: chat });
  const waitingIds = new Set(effects.filter(isUnderWay).map(({ waiterId }) => waiterId));
  const items = await ctx.store.find(
    "inbox",
    { chatKey: chat, state: "new" },
    { by: byTime ? "at" : undefined, limit: waitingIds.size > 0 ? LOOK_AHEAD : 1 },
  );
  const waiting: InboxItem[] = [];
  for (const item of items) {
    if (waitingIds.has(item.id)) waiting.push(item);
    else if (!(await mustWait(ctx, item, waiting))) return item;
  }
  return undefined;
}
