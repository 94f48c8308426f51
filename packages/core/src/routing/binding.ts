/** Which conversations a place is bound to. */
import { capabilitiesAt } from "../channels/accounts.ts";
import { rememberPlace } from "../channels/places.ts";
import { conversationById, newConversation } from "../conversations/create.ts";
import { openForkAt } from "../fork-tracking/active-fork.ts";
import { findResumeTarget, hasExpired, isIdleFork } from "../fork-tracking/resume-target.ts";
import type { UserAction } from "../kernel/command.ts";
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { expectRow, insert, put } from "../ports/changes.ts";
import type { Conversation, Fork } from "../records/conversations.ts";
import type { HomeBinding } from "../records/people.ts";
import {
  type Address,
  addressOf,
  bindingKey,
  outsideThread,
  type PersonAt,
  scopeOf,
} from "../records/route.ts";

export interface PlaceBinding {
  row: HomeBinding;
  home: Conversation;
  /** The fork that is open here. */
  fork?: Fork;
  /** Where no fork is open: the idle one that the next message here would open again. */
  idleFork?: Fork;
  /** The binding key for a fork that is opened here. */
  forkKey: string;
  /** True if the place had no home, so that `row` is not stored yet. */
  isNew: boolean;
  /** Stores a new binding. Commit these with any change that uses `home`. */
  changes: Change[];
}

/** How a place that has no home yet gets one. */
interface FirstHomeOptions {
  /** The place is a thread under a fork's message, and shares the home of its chat. */
  underFork?: boolean;
  /** The place is a thread for a message that was written to the whole chat. */
  fromChat?: boolean;
  openedThread?: true;
}

const LONGEST_TRAIL = 50;

/** A thread's new conversation goes on with the model that was chosen for its chat. */
async function firstHome(
  ctx: Context,
  at: PersonAt,
  { fromChat, openedThread }: FirstHomeOptions,
): Promise<Conversation> {
  const chat =
    at.place.threadId && (await ctx.store.get("bindings", bindingKey(outsideThread(at))));
  const chatHome = chat ? await conversationById(ctx, chat.home) : undefined;
  return {
    ...newConversation(ctx, scopeOf(at)),
    kind: "home",
    model: chatHome?.model,
    chatHome: fromChat ? chatHome?.id : undefined,
    thread: openedThread && addressOf(at),
  };
}

export async function bindingAt(
  ctx: Context,
  at: PersonAt,
  options: FirstHomeOptions = {},
): Promise<PlaceBinding> {
  const { chatType, threadId } = at.place;
  // All of a person's direct chats share one home. A reply thread in one is part of that chat,
  // while a topic there is a place of its own.
  const isDirect =
    chatType === "direct" && (!threadId || capabilitiesAt(ctx, at).threadsUnderMessages);
  const id = isDirect ? scopeOf(at) : bindingKey(at);
  const wholeChat = isDirect && threadId ? outsideThread(at) : undefined;
  const fork = (await openForkAt(ctx, at)) ?? (wholeChat && (await openForkAt(ctx, wholeChat)));
  const forks = { fork, forkKey: bindingKey(wholeChat ?? at) };

  const stored = await ctx.store.get("bindings", id);
  if (stored) {
    const home = await conversationById(ctx, stored.home);
    return { ...forks, row: stored, home, isNew: false, changes: [] };
  }
  const chat = options.underFork && threadId ? await bindingAt(ctx, outsideThread(at)) : undefined;
  const home = chat?.home ?? (await firstHome(ctx, at, options));
  const row = { id, home: home.id, trail: [] };
  const changes = [...(chat?.changes ?? [insert("conversations", home)]), insert("bindings", row)];
  return { ...forks, row, home, isNew: true, changes };
}

/** The binding that a command is about: that of the place where it was typed. */
export async function bindingFor(ctx: Context, { asked, root }: UserAction): Promise<PlaceBinding> {
  const target = await findResumeTarget(ctx, asked, { root });
  if (!target || hasExpired(ctx, target)) return bindingAt(ctx, asked);
  const binding = await bindingAt(ctx, asked, { underFork: true });
  // This thread is a fork's place, so a fork of the direct chat around it does not reach in.
  const forkKey = bindingKey(asked);
  const fork = binding.fork?.bindingKey === forkKey ? binding.fork : undefined;
  const idleFork = !fork && isIdleFork(target.source) ? target.source : undefined;
  return { ...binding, fork, idleFork, forkKey };
}

/** The conversation that the place's next message would go to. */
export const currentConversation = ({ fork, idleFork, home }: PlaceBinding): Conversation =>
  fork ?? idleFork ?? home;

/** Moves the home, and remembers the way back unless a `trail` is given. */
export function moveHome({ row }: PlaceBinding, home: string, trail?: string[]): Change[] {
  const wayBack = trail ?? [...row.trail, row.home].slice(-LONGEST_TRAIL);
  return [
    expectRow("bindings", row.id, { home: row.home }),
    put("bindings", { id: row.id, home, trail: wayBack }),
  ];
}

/** Makes a conversation the home of a thread that has just been opened. */
export const bindThread = (thread: PersonAt, home: string, trail: string[] = []): Change =>
  put("bindings", { id: bindingKey(thread), home, trail });

/** Sends a thread's later messages to its home, and not to the job or idle fork before it. */
export const giveThreadToHome = (ctx: Context, at: Address): Change[] =>
  at.place.threadId ? [rememberPlace(ctx, at, { homeSince: ctx.now() })] : [];
