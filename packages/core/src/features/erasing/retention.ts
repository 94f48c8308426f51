/** Looks for conversations past `retention` at each start, and then at least once a day. */
import { deleteUploads } from "../../agent/model/uploads.ts";
import { untilCommitted } from "../../erasing/erase.ts";
import type { Context, ModelRuntime } from "../../kernel/context.ts";
import { startEffect } from "../../kernel/effects.ts";
import type { Change } from "../../kernel/events.ts";
import type { EffectHandler, TimerHandler } from "../../kernel/feature.ts";
import { setTimer } from "../../kernel/work.ts";
import { remove, removeFile } from "../../ports/changes.ts";
import { DAY } from "../../support/time.ts";
import { withoutUnused } from "./unused.ts";

declare module "../../records/waiting.ts" {
  interface TimerKinds {
    retention: Record<string, never>;
  }
  interface EffectKinds {
    expire: { input: Record<string, never>; result: null };
  }
}

const TIMER_ID = "retention";

const runAt = (at: number): Change[] => setTimer({ id: TIMER_ID, kind: "retention", data: {}, at });

export async function syncRetention({ config, store, now }: Context): Promise<Change[]> {
  if (config().retention) return runAt(now());
  return (await store.get("timers", TIMER_ID)) ? [remove("timers", TIMER_ID)] : [];
}

export const retentionTimer: TimerHandler<"retention"> = async (ctx) => {
  const { retention } = ctx.config();
  if (!retention) return [];
  const interval = Math.max(1000, Math.min(retention / 10, DAY));
  return [...startEffect(ctx, { kind: "expire", input: {} }), ...runAt(ctx.now() + interval)];
};

/** Purging rewrites the whole database, so it is left out when nothing was removed. */
async function expire(runtime: ModelRuntime, mustPurge: boolean): Promise<null> {
  const hasRemoved = await untilCommitted(runtime, async () => {
    const { retention = Infinity } = runtime.config();
    const { changes, fileIds } = await withoutUnused(runtime, runtime.now() - retention);
    await deleteUploads(runtime, fileIds);
    await runtime.commit(changes.concat(fileIds.map(removeFile)));
    return changes.length > 0;
  });
  if (hasRemoved || mustPurge) await runtime.purge(runtime.signal);
  if (hasRemoved) runtime.log.info({}, "Erased what was past retention");
  return null;
}

export const expireEffect: EffectHandler<"expire"> = {
  run: (runtime) => expire(runtime, false),
  // The process may have ended between the commit and the purge.
  recover: (runtime) => expire(runtime, true),
};
