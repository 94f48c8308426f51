/** Which conversations a place is bound to. */
import { conversationById, newConversation } from "../conversations/create.ts";
import { type Core, repliesInThreads } from "../core.ts";
import type { Act } from "../feature.ts";
import { findLead, hasExpired } from "../forks/lead.ts";
import { type Change, expect, insert, put } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import type { Binding } from "../records/people.ts";
import {
  addressOf,
  chatKey,
  outsideThread,
  type PersonAt,
  scopeOf,
  seatKey,
} from "../records/route.ts";

export interface Seat {
  binding: Binding;
  home: Conversation;
  /** The interactive fork that is open here. */
  fork?: Conversation;
  /** Where none is: the fork that closed by itself, and that the next message here would open again. */
  idle?: Conversation;
  /** Where a fork that is opened here sits. */
  forkKey: string;
  /** What makes the home, if the place had none. Commit these with anything that uses it. */
  changes: Change[];
}

/** How a place that has no home yet gets one. */
interface Start {
  /** The place is a thread under a fork's message, and shares the home of its chat. */
  underFork?: boolean;
  /** The place is a thread for a message that was written to the whole chat. */
  fromChat?: boolean;
  openedThread?: true;
}

const LONGEST_TRAIL = 50;

export async function openForkAt(core: Core, at: PersonAt): Promise<Conversation | undefined> {
  const [fork] = await core.store.find("conversations", { seatKey: seatKey(at), state: "open" });
  return fork;
}

/** A thread's new conversation goes on with the model that was chosen for its chat. */
async function firstHome(core: Core, at: PersonAt, start: Start): Promise<Conversation> {
  const chat = at.place.threadId && (await core.store.get("bindings", chatKey(at)));
  const chatHome = chat ? await conversationById(core, chat.home) : undefined;
  return newConversation(core, scopeOf(at), {
    kind: "home",
    model: chatHome?.model,
    chatHome: start.fromChat ? chatHome?.id : undefined,
    thread: start.openedThread && addressOf(at),
  });
}

export async function seatAt(core: Core, at: PersonAt, start: Start = {}): Promise<Seat> {
  const { chatType, threadId } = at.place;
  // A reply thread in a direct chat is that chat; a topic there is a place of its own.
  const isDirect = chatType === "direct" && (!threadId || repliesInThreads(core, at));
  const id = isDirect ? scopeOf(at) : seatKey(at);
  const whole = isDirect && threadId ? outsideThread(at) : undefined;
  const fork = (await openForkAt(core, at)) ?? (whole && (await openForkAt(core, whole)));
  const forks = { fork, forkKey: seatKey(whole ?? at) };

  const found = await core.store.get("bindings", id);
  if (found) {
    return {
      ...forks,
      binding: found,
      home: await conversationById(core, found.home),
      changes: [],
    };
  }
  const chat = start.underFork && threadId ? await seatAt(core, outsideThread(at)) : undefined;
  const home = chat?.home ?? (await firstHome(core, at, start));
  const binding = { id, home: home.id, trail: [] };
  const made = chat?.changes ?? [insert("conversations", home)];
  return { ...forks, binding, home, changes: [...made, insert("bindings", binding)] };
}

/** A command is about the place where it was typed, even if its answer opens a thread. */
export async function seatFor(core: Core, { asked, route, root }: Act): Promise<Seat> {
  const at = { ...asked, person: route.person };
  const lead = await findLead(core, at, { root });
  if (!lead || hasExpired(core, lead)) return seatAt(core, at);
  const seat = await seatAt(core, at, { underFork: true });
  // This thread is a fork's place, so a fork of the direct chat around it does not reach in.
  const forkKey = seatKey(at);
  const fork = seat.fork?.seatKey === forkKey ? seat.fork : undefined;
  const idle = lead.source.state === "idle" && !fork ? lead.source : undefined;
  return { ...seat, fork, idle, forkKey };
}

export const currentAt = (seat: Seat): Conversation => seat.fork ?? seat.idle ?? seat.home;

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
export const bindThread = (thread: PersonAt, home: string, trail: string[] = []): Change =>
  put("bindings", { id: seatKey(thread), home, trail });
