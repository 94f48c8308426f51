/** Where a job speaks, and whose job it is. Access is judged when it runs, not when it was set up. */
import { DeliveryError, type Place } from "@forkline/sdk";
import { identify, splitIdentity } from "../access/identify.ts";
import { mayPass, patiently } from "../accounts/call.ts";
import { accountOf, type Core } from "../core.ts";
import {
  type AccountRef,
  accountKey,
  chatKey,
  type Person,
  type PersonAt,
} from "../records/route.ts";
import { own } from "../threading/mode.ts";

/** A person who was stored with a place, as they stand today. Nothing if they are shut out. */
export function asKnownNow(core: Core, at: PersonAt): Promise<Person | undefined> {
  const { identity = "", name } = at.person;
  return identify(core, at, { id: splitIdentity(identity)[1], name });
}

/** `channel/account`, or `channel` for its first account. */
function accountNamed(core: Core, name: string): AccountRef | undefined {
  const [channel = "", accountId] = name.split("/");
  const found = [...core.accounts.values()].find(
    (account) => account.channel === channel && (!accountId || account.accountId === accountId),
  );
  return found && { channel, accountId: found.accountId };
}

/** Throws in an outage, which puts the job off: a guessed address would lose what it says. */
async function openDirect(
  core: Core,
  account: AccountRef,
  senderId: string,
): Promise<Place | undefined> {
  try {
    return await patiently(core, () => accountOf(core, account)?.api?.directChat?.(senderId));
  } catch (error) {
    if (mayPass(error) || !DeliveryError.is(error)) throw error;
    core.log.warn({ account: accountKey(account), error }, "The platform opens no direct chat");
    return undefined;
  }
}

/** The direct chat of a sender who is allowed by name. */
async function directWith(
  core: Core,
  account: AccountRef,
  senderId: string,
): Promise<PersonAt | undefined> {
  const guess = { chatId: senderId, chatType: "direct" } as const;
  const found = await identify(core, { ...account, place: guess }, { id: senderId, name: "" });
  if (!found?.named) return undefined;
  const person = { ...found, name: found.id };
  const latest = (await core.store.get("profiles", person.id))?.latestDirect;
  const isTheirs = latest?.person.identity === person.identity;
  if (latest && isTheirs && latest.accountId === account.accountId) return { ...latest, person };
  return { ...account, place: (await openDirect(core, account, senderId)) ?? guess, person };
}

/** For a chat in which nobody has written: it may be the direct chat of someone under `people`. */
async function ownerOfChat(
  core: Core,
  account: AccountRef,
  chatId: string,
): Promise<PersonAt | undefined> {
  const identities = Object.values(core.config().people).flatMap(({ identities }) => identities);
  for (const [channel, senderId] of identities.map(splitIdentity)) {
    const direct = channel === account.channel && (await directWith(core, account, senderId));
    if (direct && direct.place.chatId === chatId) return direct;
  }
  return undefined;
}

/** `to` is `channel:id`, where the id is a chat's or a person's. */
async function inChat(core: Core, to: string): Promise<PersonAt | undefined> {
  const [name, chatId] = splitIdentity(to);
  const account = accountNamed(core, name);
  if (!account) return undefined;
  const where = { chatKey: chatKey({ ...account, place: { chatId } }) };
  const places = await core.store.find("places", where);
  const chatType = places[0]?.address.place.chatType;
  const at = { ...account, place: { chatId, chatType: chatType ?? "group" } };

  const wrote = places.find(({ person }) => person)?.person;
  if (wrote) {
    const person = await asKnownNow(core, { ...at, person: wrote });
    return person && { ...at, person };
  }
  const group = { ...at, person: { id: to, name: "Job", owner: true, named: false } };
  if (chatType && chatType !== "direct") return group;
  const direct =
    (await directWith(core, account, chatId)) ?? (await ownerOfChat(core, account, chatId));
  return direct ?? (chatType ? undefined : group);
}

/** A person's name means their latest direct chat, or until they write, their first identity's. */
export async function recipientOf(core: Core, to: string): Promise<PersonAt | undefined> {
  const named = own(core.config().people, to);
  if (!named) return inChat(core, to);
  const latest = (await core.store.get("profiles", to))?.latestDirect;
  const person = latest && accountOf(core, latest) && (await asKnownNow(core, latest));
  if (latest && person?.id === to) return { ...latest, person };
  for (const identity of named.identities) {
    const [channel, senderId] = splitIdentity(identity);
    const account = accountNamed(core, channel);
    const direct = account && (await directWith(core, account, senderId));
    if (direct) return direct;
  }
  return undefined;
}
