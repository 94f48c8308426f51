/** The typing sign of a turn. */
import { nextAnswerSlot } from "../../delivery/turn-slots.ts";
import { announce } from "../../kernel/commit.ts";
import type { Runtime } from "../../kernel/context.ts";
import { emit } from "../../kernel/events.ts";
import type { History } from "../../kernel/history.ts";
import type { Turn } from "../../records/inputs.ts";
import { addressOf } from "../../records/route.ts";

/** A quick answer needs no sign that it is coming. */
const TYPING_AFTER_MS = 200;
const TYPING_EVERY_MS = 4500;

/**
 * Apps clear the sign when a message is posted, but not when one is edited. So a sign that was sent
 * after an answer's first preview would outlast that answer.
 */
async function isAnswerShown({ store }: Runtime, turn: Turn, history: History): Promise<boolean> {
  const { turnId, slot } = nextAnswerSlot(turn);
  if ((await store.count("parts", { turnId, slot })) > 0) return true;
  const last = history.entries.at(-1);
  return last?.kind === "assistant" && last.calls.length === 0 && last.stop !== "pause";
}

/** Returns a function that stops the typing sign. */
export function keepTyping(
  runtime: Runtime,
  turn: Turn,
  history: History,
  isPaused: () => boolean,
): () => void {
  let timer: NodeJS.Timeout | undefined;
  async function type(): Promise<void> {
    timer = setTimeout(type, TYPING_EVERY_MS);
    // A turn that cannot read the store reports that itself.
    const isShown = await isAnswerShown(runtime, turn, history).catch(() => true);
    if (timer && !isShown && !isPaused()) announce(runtime, emit("typing", addressOf(turn.route)));
  }
  timer = setTimeout(type, TYPING_AFTER_MS);
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
