/** Holds a turn back briefly where a feature expects the sender's last message to be continued. */
import type { Runtime } from "../../kernel/context.ts";
import { findHandler } from "../../kernel/feature.ts";
import type { MessageInput } from "../../records/inputs.ts";
import { waitAtMost } from "../../support/wait.ts";

/** `readBatch` gives the waiting messages that the turn would take. */
export async function awaitRest(
  runtime: Runtime,
  readBatch: () => Promise<MessageInput[]>,
): Promise<MessageInput[]> {
  for (let batch = await readBatch(); ; ) {
    const last = batch.at(-1);
    const waitMs = last && findHandler(runtime, (feature) => feature.waitAfter?.(runtime, last));
    if (!waitMs) return batch;
    const isHere = (event: { conversationId: string }): boolean =>
      event.conversationId === last.conversationId;
    const hasMore = async (): Promise<boolean> => (await readBatch()).at(-1)?.id !== last.id;
    await waitAtMost(waitMs, (deadline) =>
      runtime.events.until(
        "inputQueued",
        isHere,
        hasMore,
        AbortSignal.any([deadline, runtime.signal]),
      ),
    );
    runtime.signal.throwIfAborted();
    batch = await readBatch();
    if (batch.at(-1)?.id === last.id) return batch;
  }
}
