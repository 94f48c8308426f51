/** Builds the context that a turn runs in, with its typing sign and its time limit. */
import { assistantFor } from "../../agent/assistant.ts";
import type { ModelRuntime, Runtime } from "../../kernel/context.ts";
import { askFeatures } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import type { TurnContext, TurnOptions } from "../../kernel/turn.ts";
import { callAfter } from "../../ports/clock.ts";
import type { Turn } from "../../records/inputs.ts";
import { formatDuration } from "../../support/time.ts";
import { keepTyping } from "./typing.ts";

/** A turn that answers a person in a chat. */
const CHAT_TURN: TurnOptions = {
  showsAnswers: true,
  showsStatus: true,
  mayStaySilent: false,
  isBackground: false,
};

function withTimeLimit(
  { clock, now }: Runtime,
  signal: AbortSignal,
  limit: number | undefined,
): { signal: AbortSignal; cancel?(): void; pause: TurnContext["pauseTimeLimit"] } {
  if (limit === undefined) return { signal, pause: () => () => {} };
  const deadline = new AbortController();
  const timeOut = (): void =>
    deadline.abort(new Error(`It took longer than ${formatDuration(limit)}.`));
  let endsAt = now() + limit;
  let cancel = callAfter(clock, limit, timeOut);
  return {
    signal: AbortSignal.any([signal, deadline.signal]),
    cancel: () => cancel(),
    pause() {
      const left = Math.min(endsAt - now(), limit);
      cancel();
      return () => {
        endsAt = now() + left;
        cancel = callAfter(clock, left, timeOut);
      };
    },
  };
}

/** Calls `work` with the turn's context, and ends the context's timers afterwards. */
export async function withTurnContext(
  runtime: ModelRuntime,
  turn: Turn,
  history: History,
  stop: AbortSignal,
  work: (context: TurnContext) => Promise<void>,
): Promise<void> {
  const { conversation } = history;
  const optionsNow = (): TurnOptions =>
    Object.assign(
      { ...CHAT_TURN },
      ...runtime.features.map((feature) => feature.turnOptions?.(runtime, conversation, turn)),
    );
  const options = optionsNow();
  const { signal, cancel, pause } = withTimeLimit(runtime, stop, options.timeLimit);
  let waitsForPerson = false;
  const stopTyping = options.showsStatus
    ? keepTyping(runtime, turn, history, () => waitsForPerson)
    : undefined;
  try {
    await runtime.toolbox.ready;
    const context: TurnContext = {
      ...options,
      turn,
      history,
      modelHistory: history,
      assistant: assistantFor(runtime, {
        ...conversation,
        model: turn.inputs[0]?.model ?? conversation.model,
      }),
      signal,
      ownsConversation: true,
      pauseTimeLimit: pause,
      async takeInput() {
        const changes = await askFeatures(runtime, (each) => each.takeInput?.(runtime, context));
        Object.assign(context, optionsNow());
        return changes;
      },
      waitForPerson(wait) {
        waitsForPerson = true;
        return runtime.activity.rest(wait).finally(() => {
          waitsForPerson = false;
        });
      },
    };
    await work(context);
  } finally {
    cancel?.();
    stopTyping?.();
  }
}
