import type { MessageId } from "@forkline/sdk";
import { tryChannel } from "../accounts/call.ts";
import type { Core } from "../core.ts";
import { type Change, put } from "../ports/store.ts";
import type { KnownPlace } from "../records/people.ts";
import {
  type Address,
  accountKey,
  addressOf,
  chatKey,
  outsideThread,
  placeKey,
  type Route,
} from "../records/route.ts";

export const rememberPlace = (core: Core, at: Address, fields: Partial<KnownPlace>): Change =>
  put("places", {
    id: placeKey(at),
    accountKey: accountKey(at),
    chatKey: chatKey(at),
    address: addressOf(at),
    at: core.clock.now(),
    ...fields,
  });

/** From now on, messages in this thread go to its home, and not to the job or idle fork before it. */
export const giveToHome = (core: Core, at: Address): Change[] =>
  at.place.threadId ? [rememberPlace(core, at, { homeSince: core.clock.now() })] : [];

export interface OpenedThread {
  route: Route;
  change: Change;
}

/** Opens a thread in the route's chat, and gives the route into it. Nothing where there can be none. */
export async function openThread(
  core: Core,
  route: Route,
  title: string,
  under?: MessageId,
): Promise<OpenedThread | undefined> {
  // A new thread would show a private one's history to the whole chat.
  if (route.place.isPrivate) return undefined;
  const chat = outsideThread(route).place;
  const threadId = await tryChannel(core, route, (api) =>
    api.openThread?.({ place: chat, title, under }),
  );
  if (!threadId) return undefined;
  // The message being answered is outside the new thread, where it cannot be quoted.
  const inside: Route = { ...route, place: { ...chat, threadId }, replyToId: undefined };
  const cursor = under ?? route.replyToId;
  return {
    route: inside,
    change: rememberPlace(core, inside, { follows: true, rootSeen: true, cursor }),
  };
}
