/** Opening a thread on a platform. One request opens one thread at most. */
import type { MessageId, ThreadId, ThreadRequest } from "@forkline/sdk";
import type { ChannelRuntime, DecisionContext } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import type { EffectHandler } from "../kernel/feature.ts";
import { type AccountRef, accountKey, outsideThread, type Route } from "../records/route.ts";
import { TimedOut } from "../support/wait.ts";
import { accountOf, capabilitiesAt } from "./accounts.ts";
import { isRetryable, tryChannel, wasNotTaken, withRetry } from "./calls.ts";
import { rememberPlace } from "./places.ts";

interface OpenThreadInput {
  account: AccountRef;
  request: ThreadRequest;
}

declare module "../records/waiting.ts" {
  interface EffectKinds {
    openThread: { input: OpenThreadInput; result: ThreadId | undefined };
  }
}

export interface OpenedThread {
  /** The route into the thread. */
  route: Route;
  /** Makes the assistant follow the thread. */
  change: Change;
}

/** Opens a thread in the route's chat. Returns undefined where that chat cannot have one. */
export async function openThread(
  ctx: DecisionContext,
  route: Route,
  title: string,
  under?: MessageId,
): Promise<OpenedThread | undefined> {
  // A new thread would show a private thread's history to the whole chat.
  if (route.place.isPrivate || !capabilitiesAt(ctx, route).openThread) return undefined;
  const { channel, accountId, place } = outsideThread(route);
  const input = { account: { channel, accountId }, request: { place, title, under } };
  // The title may differ when the decision runs again, and must not make that a second thread.
  const threadId = await ctx.need({ kind: "openThread", input, account: route, key: "thread" });
  if (!threadId) return undefined;
  // The message being answered is outside the new thread, where it cannot be quoted.
  const inside: Route = { ...route, place: { ...place, threadId }, replyToId: undefined };
  const cursor = under ?? route.replyToId;
  return {
    route: inside,
    change: rememberPlace(ctx, inside, { follows: true, rootSeen: true, cursor }),
  };
}

/** For a request that may have opened its thread. Asking again is only safe if the plugin says so. */
async function openAgain(
  runtime: ChannelRuntime,
  { account, request }: OpenThreadInput,
): Promise<ThreadId | undefined> {
  if (!accountOf(runtime, account)?.plugin.threading.canRepeatOpenThread) return undefined;
  return tryChannel(runtime, account, (api) => api.openThread?.(request));
}

export const openThreadEffect: EffectHandler<"openThread"> = {
  async run(runtime, input) {
    const { account, request } = input;
    const open = (): Promise<ThreadId | undefined> | undefined =>
      runtime.channelOf(account)?.openThread?.(request);
    try {
      return await withRetry(runtime.signal, open, { retriesOn: wasNotTaken });
    } catch (error) {
      runtime.signal.throwIfAborted();
      runtime.log.warn({ account: accountKey(account), error }, "A call to the platform failed");
      const mayHaveOpened =
        error instanceof TimedOut || (isRetryable(error) && !wasNotTaken(error));
      return mayHaveOpened ? openAgain(runtime, input) : undefined;
    }
  },
  /** The plugin has forgotten its first call, so only a thread under a message can be found again. */
  recover: async (runtime, input) => (input.request.under ? openAgain(runtime, input) : undefined),
};
