/** Moving the home: `/new`, `/branch`, `/branches`, `/switch` and `/back`. */
import {
  canBeHome,
  conversationById,
  forkOf,
  newConversation,
  titleOf,
} from "../conversations/create.ts";
import { branchTitle } from "../conversations/titles.ts";
import { type Core, repliesInThreads } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act, Command, Feature, Outcome } from "../feature.ts";
import { type Change, insert } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { addressOf } from "../records/route.ts";
import { giveToHome, type OpenedThread } from "../routing/places.ts";
import { bindThread, moveHome, type Seat, seatFor } from "../routing/seat.ts";
import { drawTree, labelOf, listConversations, matching, nearest } from "./listing.ts";
import { startingPoint, threadFor } from "./start.ts";

/** An open fork holds its place, so moving the home under it would seem to do nothing. */
export const LEAVE_THE_FORK_FIRST: Outcome = {
  say: "A fork is open here. Leave it first, with /save, /report or /discard.",
};

type Move = (core: Core, seat: Seat, act: Act, argument: string) => Promise<Outcome>;

function movesHome(move: Move): Command["run"] {
  return async (core, act, argument) => {
    const seat = await seatFor(core, act);
    if (seat.fork) return LEAVE_THE_FORK_FIRST;
    const { say, changes = [] } = await move(core, seat, act, argument);
    return { say, changes: [...seat.changes, ...changes] };
  };
}

const moveTo = (core: Core, seat: Seat, { asked }: Act, id: string, trail?: string[]): Change[] => [
  ...(id === seat.home.id ? [] : moveHome(seat, id, trail)),
  ...giveToHome(core, asked),
];

/** Makes a conversation the home of a thread that has just been opened, and says so there. */
async function goOnIn(
  core: Core,
  act: Act,
  { route, change }: OpenedThread,
  conversationId: string,
  say: string,
): Promise<Change[]> {
  const slot = { turnId: act.id, route, source: { conversationId } };
  const told = await notice(core, slot, `${say} It goes on in this thread.`);
  return [change, bindThread(route, conversationId), ...told];
}

/** Where every answer in a group opens a thread, a thread is the only way into a conversation. */
async function arriveIn(
  core: Core,
  act: Act,
  { id, title }: { id: string; title: string },
  say: string,
  changes: Change[],
): Promise<Outcome> {
  const { asked, route, wantsThread } = act;
  const opensThreads = wantsThread || (repliesInThreads(core, asked) && route.mode !== "off");
  const thread =
    opensThreads && !asked.place.threadId ? await threadFor(core, act, title) : undefined;
  if (!thread) return { say, changes };
  return { changes: [...changes, ...(await goOnIn(core, act, thread, id, say))] };
}

const startEmpty: Move = async (core, seat, act) => {
  // The place has only now got its first home, and that is empty.
  if (seat.changes.length > 0 && !seat.home.head) {
    return { say: "Started a new conversation.", changes: giveToHome(core, act.asked) };
  }
  const made = newConversation(core, seat.home.scope, { kind: "home" });
  return {
    changes: [insert("conversations", made), ...moveTo(core, seat, act, made.id)],
    say: "Started a new conversation. /back returns to the last one.",
  };
};

const branch: Move = async (core, seat, act, name) => {
  const { parent, entryId } = await startingPoint(core, seat, act);
  const others = await core.store.find("conversations", { scope: parent.scope });
  const title = branchTitle(name || titleOf(parent), others.map(titleOf));
  const thread = await threadFor(core, act, title);
  const settings = { kind: "branch", title, thread: thread && addressOf(thread.route) } as const;
  const made = forkOf(core, parent, settings, entryId);
  const create = insert("conversations", made);
  const say = `Branched to “${title}”.`;
  return thread
    ? { changes: [create, ...(await goOnIn(core, act, thread, made.id, say))] }
    : { changes: [create, ...moveTo(core, seat, act, made.id)], say: `${say} /back returns.` };
};

const switchTo: Move = async (core, seat, act, wanted) => {
  if (!wanted) return { say: "Give a name or a number from /branches, as in: /switch 2" };
  const rows = await listConversations(core, seat);
  const matches = matching(rows, wanted);
  const [found, another] = matches;
  if (found && !another) {
    return arriveIn(
      core,
      act,
      found,
      `Now in “${found.title}”.`,
      moveTo(core, seat, act, found.id),
    );
  }
  const problem = found
    ? "Several conversations fit that."
    : "No conversation has that name or number.";
  const near = nearest(found ? matches : rows, wanted).map(labelOf);
  return { say: [`${problem} The nearest:`, ...near].join("\n") };
};

/** The home that a conversation came from. A job or a fork on the way stands for its own home. */
async function homeAbove(core: Core, { origin }: Conversation): Promise<string | undefined> {
  if (!origin) return undefined;
  const parent = await conversationById(core, origin.conversationId);
  return canBeHome(parent) ? parent.id : (parent.job ?? parent.fork)?.parentId;
}

const goBack: Move = async (core, seat, act) => {
  const { trail } = seat.binding;
  const id = trail.at(-1) ?? (await homeAbove(core, seat.home));
  if (!id) return { say: "There is nothing to go back to." };
  const title = titleOf(await conversationById(core, id));
  const changes = moveTo(core, seat, act, id, trail.slice(0, -1));
  return arriveIn(core, act, { id, title }, `Back in “${title}”.`, changes);
};

export const branches: Feature = {
  commands: [
    { name: "new", description: "Start an empty conversation", run: movesHome(startEmpty) },
    {
      name: "branch",
      argument: "[name]",
      description: "Branch from here, or from the message that you reply to",
      run: movesHome(branch),
    },
    {
      name: "branches",
      description: "Show your conversations as a tree",
      async run(core, act) {
        const seat = await seatFor(core, act);
        const markdown = drawTree(await listConversations(core, seat), seat.home.id);
        return { changes: seat.changes, say: { markdown } };
      },
    },
    {
      name: "switch",
      argument: "<name or number>",
      description: "Go to another conversation",
      run: movesHome(switchTo),
    },
    { name: "back", description: "Return to the conversation before", run: movesHome(goBack) },
  ],
};
