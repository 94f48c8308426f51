/** A thread that was opened for a conversation is renamed with it. */
import { tryChannel } from "../../channels/calls.ts";
import type { Context } from "../../kernel/context.ts";
import { startEffect } from "../../kernel/effects.ts";
import type { Change } from "../../kernel/events.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import type { Conversation } from "../../records/conversations.ts";
import type { Address } from "../../records/route.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    renameThread: { input: { thread: Address; title: string }; result: unknown };
  }
}

export const renameThread = (ctx: Context, { thread }: Conversation, title: string): Change[] =>
  thread
    ? startEffect(ctx, { kind: "renameThread", input: { thread, title }, account: thread })
    : [];

export const renameThreadEffect: EffectHandler<"renameThread"> = {
  run: (runtime, { thread, title }) =>
    tryChannel(runtime, thread, (api) => api.renameThread?.(thread.place, title)),
};
