/** Which conversations a place is bound to. */
import { conversationById, newConversation } from "../conversations/create.ts";
import { type Core, repliesInThreads } from "../core.ts";
import type { Act } from "../feature.ts";
import { type Change, expect, insert, put } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import type { Binding } from "../records/people.ts";
import {
  type Address,
  addressOf,
  chatKey,
  type Person,
  placeKey,
  scopeOf,
} from "../records/route.ts";

export interface Seat {
  binding: Binding;
  home: Conversation;
  /** The interactive fork that is open here. */
  fork?: Conversation;
  /** Where a fork that is opened here sits. */
  forkKey: string;
  /** What makes the home, if the place had none. Commit these with anything that uses it. */
  changes: Change[];
}

/** How a place that has no home yet gets one. */
interface Start {
  /** This conversation, in place of a new one. */
  adopt?: string;
  /** The place is a thread for a message that was written to the whole chat. */
  fromChat?: boolean;
  openedThread?: true;
}

const LONGEST_TRAIL = 50;

export async function openForkAt(core: Core, seatKey: string): Promise<Conversation | undefined> {
  const [fork] = await core.store.find("conversations", { seatKey, state: "open" });
  return fork;
}

/** A thread's new conversation goes on with the model that was chosen for its chat. */
async function firstHome(
  core: Core,
  at: Address & { person: Person },
  start: Start,
): Promise<Conversation> {
  const chat = at.place.threadId && (await core.store.get("bindings", chatKey(at)));
  const chatHome = chat ? await conversationById(core, chat.home) : undefined;
  return newConversation(core, scopeOf(at), {
    kind: "home",
    model: chatHome?.model,
    chatHome: start.fromChat ? chatHome?.id : undefined,
    thread: start.openedThread && addressOf(at),
  });
}

export async function seatAt(
  core: Core,
  at: Address & { person: Person },
  start: Start = {},
): Promise<Seat> {
  const scope = scopeOf(at);
  const here = placeKey(at);
  // A reply thread in a direct chat is that chat; a topic there is a place of its own.
  const isDirect =
    at.place.chatType === "direct" && (!at.place.threadId || repliesInThreads(core, at));
  const id = isDirect ? scope : here;
  const forkKey = isDirect ? chatKey(at) : here;
  const fork =
    (await openForkAt(core, here)) ??
    (forkKey === here ? undefined : await openForkAt(core, forkKey));

  const found = await core.store.get("bindings", id);
  if (found) {
    return {
      binding: found,
      home: await conversationById(core, found.home),
      fork,
      forkKey,
      changes: [],
    };
  }
  const { adopt } = start;
  const home = await (adopt ? conversationById(core, adopt) : firstHome(core, at, start));
  const binding = { id, home: home.id, trail: [] };
  const changes = [...(adopt ? [] : [insert("conversations", home)]), insert("bindings", binding)];
  return { binding, home, fork, forkKey, changes };
}

/** A command is about the place where it was typed, even if its answer opens a thread. */
export const seatFor = (core: Core, { asked, route }: Act): Promise<Seat> =>
  seatAt(core, { ...asked, person: route.person });

export const currentAt = (seat: Seat): Conversation => seat.fork ?? seat.home;

/** Moves the home, and remembers the way back unless a `trail` is given. */
export function moveHome({ binding }: Seat, home: string, trail?: string[]): Change[] {
  return [
    expect("bindings", binding.id, { home: binding.home }),
    put("bindings", {
      id: binding.id,
      home,
      trail: trail ?? [...binding.trail, binding.home].slice(-LONGEST_TRAIL),
    }),
  ];
}

/** Makes a conversation the home of a thread that has just been opened. */
export const bindThread = (thread: Address, home: string, trail: string[] = []): Change =>
  put("bindings", { id: placeKey(thread), home, trail });
