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

const hasPlatformTime = ({ event }: InboxItem): boolean =>
  event?.kind === "message" || event?.kind === "edit";

/**
 * A press or a deletion has only the time at which it was received, which may be later than the
 * platform's time of the next message. So nothing that was stored after such an event overtakes it.
 */
async function newItems(
  { store }: Context,
  chatKey: string,
  byTime: boolean,
  limit: number,
): Promise<InboxItem[]> {
  const where = { chatKey, state: "new" } as const;
  const stored = await store.find("inbox", where, { limit: byTime ? 2 : limit });
  const [first, second] = stored;
  if (!byTime || !first || !second) return stored;
  const written = await store.find("inbox", where, { by: "at", limit });
  return hasPlatformTime(first) ? written : [first, ...written.filter(({ id }) => id !== first.id)];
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
  const items = await newItems(ctx, chat, byTime, waitingIds.size > 0 ? LOOK_AHEAD : 1);
  const waiting: InboxItem[] = [];
  for (const item of items) {
    if (waitingIds.has(item.id)) waiting.push(item);
    else if (!(await mustWait(ctx, item, waiting))) return item;
  }
  return undefined;
}
