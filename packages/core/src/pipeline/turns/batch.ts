/** Which waiting messages are answered together, in one turn. */
import { fittingOnePrompt } from "../../agent/prompt-size.ts";
import type { Context, Runtime } from "../../kernel/context.ts";
import type { MessageInput } from "../../records/inputs.ts";
import { chatKey } from "../../records/route.ts";
import { sleep } from "../../support/wait.ts";
import { awaitRest } from "./await-rest.ts";

/** An album's items arrive as separate messages, moments apart. */
const ALBUM_GAP_MS = 400;

/** What the same person sent from the same place, up to the next command, as far as one prompt holds. */
async function batchWith(ctx: Context, first: MessageInput): Promise<MessageInput[]> {
  const batch: MessageInput[] = [];
  for (const input of await ctx.store.find("queue", { conversationId: first.conversationId })) {
    if (input.kind !== "message") break;
    if (input.from === first.from && input.route.person.id === first.route.person.id) {
      batch.push(input);
    }
  }
  return fittingOnePrompt(ctx.config(), batch);
}

async function isAlbumArriving(
  { store }: Context,
  { route, albumId }: MessageInput,
): Promise<boolean> {
  const items = await store.find("inbox", { chatKey: chatKey(route), state: "new" });
  return items.some(({ event }) => event?.kind === "message" && event.message.albumId === albumId);
}

/** Whether the batch was stopped, or something that is not part of it waits in the queue. */
async function holdsUpOthers(
  { store }: Context,
  batch: MessageInput[],
  first: MessageInput,
): Promise<boolean> {
  const queue = await store.find("queue", { conversationId: first.conversationId });
  return queue.length > batch.length || queue.some(({ stopped }) => stopped);
}

/** Waits for the rest of an album that the batch ends in, unless a slow download would hold up others. */
export async function wholeBatch(runtime: Runtime, first: MessageInput): Promise<MessageInput[]> {
  // A stop is about the first message and its album. What was written after them is still answered.
  if (first.stopped) {
    const batch = await batchWith(runtime, first);
    return batch.filter(
      ({ id, albumId }) => id === first.id || (albumId && albumId === first.albumId),
    );
  }
  let batch = await awaitRest(runtime, () => batchWith(runtime, first));
  for (let last = batch.at(-1); last?.albumId; last = batch.at(-1)) {
    await sleep(ALBUM_GAP_MS, runtime.signal);
    runtime.signal.throwIfAborted();
    const isArriving = await isAlbumArriving(runtime, last);
    const longer = await batchWith(runtime, first);
    const hasGrown = longer.length > batch.length;
    if (!hasGrown && (!isArriving || (await holdsUpOthers(runtime, longer, first)))) return longer;
    batch = longer;
  }
  return batch;
}
