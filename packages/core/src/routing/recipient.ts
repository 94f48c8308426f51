/** Finds the chat in which to write first to a person or a group. Access is judged at that moment. */
import { DeliveryError, type Place } from "@forkline/sdk";
import { withAssistant } from "../access/assistants.ts";
import { identify, identifyAgain, splitIdentity } from "../access/identify.ts";
import { profileNamed } from "../access/people.ts";
import { accountOf, capabilitiesAt } from "../channels/accounts.ts";
import { isRetryable, withRetry } from "../channels/calls.ts";
import { currentChatId } from "../channels/moved-chats.ts";
import type { Context, DecisionContext } from "../kernel/context.ts";
import type { EffectHandler } from "../kernel/feature.ts";
import { type AccountRef, accountKey, chatKey, type PersonAt } from "../records/route.ts";
import { ownValue } from "../support/objects.ts";

declare module "../records/waiting.ts" {
  interface EffectKinds {
    directChat: { input: { account: AccountRef; senderId: string }; result: Place | undefined };
  }
}

/** An outage makes this fail, which puts the job off: a guessed address would lose what it says. */
export const directChatEffect: EffectHandler<"directChat"> = {
  async run({ signal, channelOf, log }, { account, senderId }) {
    try {
      return await withRetry(signal, () => channelOf(account)?.directChat?.(senderId));
    } catch (error) {
      if (isRetryable(error) || !DeliveryError.is(error)) throw error;
      log.warn({ account: accountKey(account), error }, "The platform opens no direct chat");
      return undefined;
    }
  },
};

/** `channel/account`, or `channel` for its first account. */
function accountNamed({ accounts }: Context, name: string): AccountRef | undefined {
  const [channel = "", accountId] = name.split("/");
  const found = [...accounts.values()].find(
    (account) => account.channel === channel && (!accountId || account.accountId === accountId),
  );
  return found && { channel, accountId: found.accountId };
}

/** The direct chat of a sender who is allowed by name. */
async function directChatWith(
  ctx: DecisionContext,
  account: AccountRef,
  senderId: string,
): Promise<PersonAt | undefined> {
  const guess = { chatId: senderId, chatType: "direct" } as const;
  const found = await identify(ctx, { ...account, place: guess }, { id: senderId, name: "" });
  if (!found?.named) return undefined;
  const profile = await ctx.store.get("profiles", found.id);
  const person = { ...found, name: profile?.name ?? found.id };
  const latest = profile?.latestDirect;
  const isTheirs = latest?.person.identity === person.identity;
  if (latest && isTheirs && latest.accountId === account.accountId) return { ...latest, person };
  const opened = capabilitiesAt(ctx, account).directChat
    ? await ctx.need({ kind: "directChat", input: { account, senderId }, account })
    : undefined;
  return { ...account, place: opened ?? guess, person };
}

/** For a chat in which nobody has written: it may be the direct chat of someone under `people`. */
async function ownerOfChat(
  ctx: DecisionContext,
  account: AccountRef,
  chatId: string,
): Promise<PersonAt | undefined> {
  const identities = Object.values(ctx.config().people).flatMap(({ identities }) => identities);
  for (const [channel, senderId] of identities.map(splitIdentity)) {
    const direct = channel === account.channel && (await directChatWith(ctx, account, senderId));
    if (direct && direct.place.chatId === chatId) return direct;
  }
  return undefined;
}

/** `to` is `channel:id`, where the id is a chat's or a person's. */
async function recipientInChat(ctx: DecisionContext, to: string): Promise<PersonAt | undefined> {
  const [name, configuredId] = splitIdentity(to);
  const account = accountNamed(ctx, name);
  if (!account) return undefined;
  const chatId = currentChatId(await ctx.store.find("moves", {}), account.channel, configuredId);
  const places = await ctx.store.find("places", {
    chatKey: chatKey({ ...account, place: { chatId } }),
  });
  const chatType = places[0]?.address.place.chatType;
  const at = { ...account, place: { chatId, chatType: chatType ?? "group" } };

  const writer = places.find(({ person }) => person)?.person;
  if (writer) {
    const person = await identifyAgain(ctx, { ...at, person: writer });
    return person && { ...at, person };
  }
  const group = { ...at, person: { id: to, name: "Job", owner: true, named: false } };
  if (chatType && chatType !== "direct") return group;
  const direct =
    (await directChatWith(ctx, account, chatId)) ?? (await ownerOfChat(ctx, account, chatId));
  return direct ?? (chatType ? undefined : group);
}

/** A person's name means their `home`, else their latest direct chat or, until they write, their first identity's. */
async function findRecipient(ctx: DecisionContext, to: string): Promise<PersonAt | undefined> {
  const listed = ownValue(ctx.config().people, to);
  if (!listed) return recipientInChat(ctx, ownValue(ctx.config().destinations, to) ?? to);
  const profile = await profileNamed(ctx, to);
  if (listed.home) {
    const home = await recipientInChat(ctx, listed.home);
    return home?.place.chatType === "direct" && home.person.id !== profile?.id ? undefined : home;
  }
  const latest = profile?.latestDirect;
  const person = latest && accountOf(ctx, latest) && (await identifyAgain(ctx, latest));
  if (person && person.id === profile?.id) return { ...latest, person };
  for (const [channel, senderId] of listed.identities.map(splitIdentity)) {
    const account = accountNamed(ctx, channel);
    const direct = account && (await directChatWith(ctx, account, senderId));
    if (direct) return direct;
  }
  return undefined;
}

/** The recipient comes with the assistant that answers in their chat, unless the job names one. */
export async function recipientOf(
  ctx: DecisionContext,
  to: string,
  assistant?: string,
): Promise<PersonAt | undefined> {
  const recipient = await findRecipient(ctx, to);
  return recipient && withAssistant(ctx.config(), recipient, assistant);
}
