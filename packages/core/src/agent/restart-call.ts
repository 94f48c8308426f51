/** Lets features give up a model call for new input, as long as none of its answer has been shown. */
import type { AnswerStream } from "../delivery/answer-stream.ts";
import type { ModelRuntime } from "../kernel/context.ts";
import type { TurnContext } from "../kernel/turn.ts";

export interface RestartWatch {
  /** Aborts when the call is to start again. */
  signal: AbortSignal;
  stop(): void;
}

export function watchForRestart(
  runtime: ModelRuntime,
  context: TurnContext,
  stream: AnswerStream | undefined,
): RestartWatch {
  const restart = new AbortController();
  const ended = new AbortController();
  const isWanted = async (): Promise<boolean> => {
    for (const feature of runtime.features) {
      if (await feature.restartsCall?.(runtime, context)) return true;
    }
    return false;
  };
  async function watch(): Promise<void> {
    const { conversationId } = context.turn;
    const isHere = (event: { conversationId: string }): boolean =>
      event.conversationId === conversationId;
    await runtime.events.until("inputQueued", isHere, isWanted, ended.signal);
    if (!ended.signal.aborted && !stream?.hasShown) restart.abort();
  }
  if (context.ownsConversation) {
    watch().catch((error: unknown) => runtime.log.warn({ error }, "Could not read the queue"));
  }
  return { signal: restart.signal, stop: () => ended.abort() };
}
