import { revisePart } from "../../delivery/compose.ts";
import type { Command } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import { withCleanUp } from "../../kernel/effects.ts";
import type { Change } from "../../kernel/events.ts";
import { stopWork } from "../../kernel/work.ts";
import { update } from "../../ports/changes.ts";
import { isNotice } from "../../records/messages.ts";
import { chatKey, type PersonAt, placeKey } from "../../records/route.ts";
import { bindingFor, currentConversation } from "../../routing/binding.ts";

/** Drops the person's messages in this chat whose files are still being fetched or read. */
async function dropArriving(ctx: Context, asked: PersonAt): Promise<Change[]> {
  const changes: Change[] = [];
  const outcome = "Stopped while its files were fetched.";
  for (const { id, event } of await ctx.store.find("inbox", {
    chatKey: chatKey(asked),
    state: "new",
  })) {
    if (event?.kind !== "message" || !event.message.attachments?.length) continue;
    const { sender, albumId } = event.message;
    const isTheirs = `${asked.channel}:${sender.id}` === asked.person.identity;
    const hasBegun =
      albumId !== undefined || (await ctx.store.count("effects", { waiterId: id })) > 0;
    if (!isTheirs || !hasBegun) continue;
    const done = update("inbox", id, { state: "done", event: undefined, outcome });
    changes.push(...(await withCleanUp(ctx, id, [done])));
  }
  return changes;
}

/** Drops the rest of a finished answer to the person, which a slow pace is still sending part by part. */
async function dropRestOfAnswer({ store }: Context, asked: PersonAt): Promise<Change[]> {
  const [next] = await store.find(
    "parts",
    { placeKey: placeKey(asked), state: "due" },
    { limit: 1 },
  );
  if (!next?.source.entryId || next.source.unprompted || isNotice(next)) return [];
  if (next.route.person.id !== asked.person.id) return [];
  const parts = await store.find("parts", { turnId: next.turnId, slot: next.slot });
  if (!parts.some(({ messageId }) => messageId)) return [];
  const unsent = parts.filter(({ state, messageId }) => state === "due" && !messageId);
  return unsent.flatMap((part) => revisePart({ ...part, removed: true }, part));
}

/** The person's turns anywhere in this chat: answers in its threads, and jobs that they started. */
async function stopTheirTurns(ctx: Context, asked: PersonAt): Promise<Change[]> {
  const theirs = (await ctx.store.find("turns", {})).filter(
    ({ route }) => chatKey(route) === chatKey(asked) && route.person.id === asked.person.id,
  );
  return (await Promise.all(theirs.map((turn) => stopWork(ctx, turn.conversationId)))).flat();
}

/** A stopped turn says so itself, after what it had written. */
export const stopCommand: Command = {
  name: "stop",
  description: "Stop the answer that is being written",
  interrupts: true,
  async run(ctx, action) {
    const { asked } = action;
    const { id: conversationId } = currentConversation(await bindingFor(ctx, action));
    const here = await stopWork(ctx, conversationId);
    if ((await ctx.store.count("turns", { conversationId })) > 0 && here.length > 0)
      return { changes: here };
    const stops = here.length > 0 ? here : await stopTheirTurns(ctx, asked);
    // A turn in a thread is what the person means. Only without one are they stopping a download.
    const dropped = here.length === 0 && stops.length > 0 ? [] : await dropArriving(ctx, asked);
    if (stops.length > 0) return { changes: [...stops, ...dropped] };
    const changes = [...dropped, ...(await dropRestOfAnswer(ctx, asked))];
    return { changes, say: changes.length > 0 ? "Stopped." : "Nothing is running here." };
  },
};
