/** Finds first messages in chats that the gateway has never heard from, sent while it was away. */
import type { InboundMessage } from "@forkline/sdk";
import { ROLE_PREFIX } from "../../access/allow-lists.ts";
import { splitIdentity } from "../../access/identify.ts";
import { type RetryOptions, tryChannel } from "../../channels/calls.ts";
import type { ChannelRuntime, Context } from "../../kernel/context.ts";
import { put } from "../../ports/changes.ts";
import type { KnownPlace } from "../../records/people.ts";
import { type AccountRef, accountKey } from "../../records/route.ts";
import { sectionsFor } from "../../reply-mode/mode.ts";
import { DAY, MINUTE } from "../../support/time.ts";

/** How far the platform's clock may be behind this machine's. */
const CLOCK_SKEW = MINUTE;

async function allowedSenderIds(
  ctx: Context,
  { channel, accountId }: AccountRef,
): Promise<string[]> {
  const config = ctx.config();
  const identities = [
    ...Object.values(config.people).flatMap((person) => person.identities),
    ...(await ctx.store.find("grants", {})).map(({ id }) => id),
  ];
  const listed = sectionsFor(config, channel, accountId).flatMap(
    ({ rules }) => rules.allowFrom?.filter((entry) => !entry.startsWith(ROLE_PREFIX)) ?? [],
  );
  const named = identities.map(splitIdentity).flatMap(([name, id]) => (name === channel ? id : []));
  return [...new Set([...named, ...listed])];
}

/** `known` are the account's places, the latest first. An account's first connection reads nothing. */
export async function readNewChats(
  runtime: ChannelRuntime,
  account: AccountRef,
  known: KnownPlace[],
  storeMessage: (message: InboundMessage) => Promise<void>,
  retries: RetryOptions,
): Promise<void> {
  if (!runtime.channelOf(account)?.catchUpNewChats) return;
  const id = accountKey(account);
  const startedAt = runtime.now();
  const readUpTo = (await runtime.store.get("accounts", id))?.newChatsReadAt ?? known[0]?.at;
  if (readUpTo !== undefined) {
    const query = {
      since: Math.max(Math.min(readUpTo, startedAt) - CLOCK_SKEW, startedAt - DAY),
      knownChatIds: [...new Set(known.map(({ address }) => address.place.chatId))],
      senderIds: await allowedSenderIds(runtime, account),
    };
    const missed = await tryChannel(
      runtime,
      account,
      (api) => api.catchUpNewChats?.(query),
      retries,
    );
    // After a failure the time stays as it is, so the next connection reads this stretch again.
    if (!missed) return;
    await Promise.all(missed.map(storeMessage));
  }
  await runtime.commit([put("accounts", { id, newChatsReadAt: startedAt })]);
}
