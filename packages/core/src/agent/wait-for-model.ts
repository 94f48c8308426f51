/** Lets a feature keep a turn waiting while no model can be reached. */
import type { ModelRuntime } from "../kernel/context.ts";
import { findHandler } from "../kernel/feature.ts";
import type { TurnContext } from "../kernel/turn.ts";
import { sleepOn } from "../ports/clock.ts";

/** Resolves with true when the models are to be tried again, and at once with false if not. */
export async function waitForModel(runtime: ModelRuntime, context: TurnContext): Promise<boolean> {
  const retry = findHandler(runtime, (feature) => feature.whenNoModel?.(runtime, context));
  if (!retry) return false;
  await runtime.commit(retry.changes, { repeatable: true });
  const wait = Math.max(0, retry.at - runtime.now());
  await runtime.activity.rest(sleepOn(runtime.clock, wait, context.signal));
  context.signal.throwIfAborted();
  return true;
}
