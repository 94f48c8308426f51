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

/** Waits for the rest of an album that the batch ends in. */
export async function wholeBatch(runtime: Runtime, first: MessageInput): Promise<MessageInput[]> {
  let batch = await awaitRest(runtime, () => batchWith(runtime, first));
  for (let last = batch.at(-1); last?.albumId; last = batch.at(-1)) {
    await sleep(ALBUM_GAP_MS, runtime.signal);
    runtime.signal.throwIfAborted();
    const isArriving = await isAlbumArriving(runtime, last);
    const longer = await batchWith(runtime, first);
    if (!isArriving && longer.length === batch.length) return longer;
    batch = longer;
  }
  return batch;
}
