/** Moving the home: `/new`, `/branch`, `/branches`, `/switch` and `/back`. */
import { distance } from "fastest-levenshtein";
import { conversationById, forkOf, newConversation, titleOf } from "../conversations/create.ts";
import { branchTitle } from "../conversations/titles.ts";
import { layOutTree, type TreeRow } from "../conversations/tree.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act, Command, Feature, Outcome } from "../feature.ts";
import { insert } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { addressOf } from "../records/route.ts";
import { bindThread, moveHome, type Seat, seatFor } from "../routing/seat.ts";
import { fenced } from "../support/words.ts";
import { startingPoint, threadFor } from "./start.ts";

const MOST_LISTED = 60;

/** An open fork holds the place, so moving the home under it would seem to do nothing. */
const movesHome =
  (
    move: (core: Core, seat: Seat, act: Act, argument: string) => Promise<Outcome>,
  ): Command["run"] =>
  async (core, act, argument) => {
    const seat = await seatFor(core, act);
    if (seat.fork)
      return { say: "A fork is open here. Leave it first, with /save, /report or /discard." };
    const { say, changes = [] } = await move(core, seat, act, argument);
    return { say, changes: [...seat.changes, ...changes] };
  };

/** The conversations that can be a home, each with the number that `/switch` takes. */
async function listFor(
  core: Core,
  { home, changes }: Seat,
): Promise<(TreeRow & { number: number })[]> {
  const all = await core.store.find("conversations", { scope: home.scope });
  if (changes.length > 0) all.push(home);
  const canBeHome = ({ kind }: Conversation): boolean => ["home", "branch", "split"].includes(kind);
  // Numbered by age, so that a number never comes to mean another conversation.
  const numbers = new Map(all.filter(canBeHome).map(({ id }, index) => [id, index + 1]));
  return layOutTree(all, canBeHome).map((row) => ({
    ...row,
    number: numbers.get(row.conversation.id) ?? 0,
  }));
}

async function branch(core: Core, seat: Seat, act: Act, name: string): Promise<Outcome> {
  const { parent, entryId } = await startingPoint(core, seat, act);
  const taken = (await core.store.find("conversations", { scope: parent.scope })).map(
    ({ title }) => title,
  );
  const title = branchTitle(name || titleOf(parent), taken);
  const thread = await threadFor(core, act, title);
  const made = forkOf(
    core,
    parent,
    { kind: "branch", title, thread: thread && addressOf(thread.route) },
    entryId,
  );
  const changes = [insert("conversations", made)];
  if (!thread) {
    return {
      changes: [...changes, ...moveHome(seat, made.id)],
      say: `Branched to “${title}”. /back returns.`,
    };
  }
  const slot = { turnId: act.id, route: thread.route, source: { conversationId: made.id } };
  const told = await notice(core, slot, `Branched to “${title}”. It goes on in this thread.`);
  return { changes: [...changes, thread.change, bindThread(thread.route, made.id), ...told] };
}

async function switchTo(core: Core, seat: Seat, _act: Act, wanted: string): Promise<Outcome> {
  if (!wanted) return { say: "Give a name or a number from /branches, as in: /switch 2" };
  const rows = await listFor(core, seat);
  const name = wanted.toLowerCase();
  const title = (row: TreeRow): string => titleOf(row.conversation).toLowerCase();
  const tests: ((row: (typeof rows)[number]) => boolean)[] = [
    (row) => String(row.number) === name || row.conversation.id === wanted,
    (row) => title(row) === name,
    (row) => title(row).includes(name),
  ];
  const found = tests.map((test) => rows.filter(test)).find((matches) => matches.length > 0) ?? [];
  const [only] = found;
  if (only && found.length === 1) {
    const { id } = only.conversation;
    return {
      changes: id === seat.home.id ? [] : moveHome(seat, id),
      say: `Now in “${titleOf(only.conversation)}”.`,
    };
  }
  const gap = (row: TreeRow): number =>
    distance(title(row).slice(0, name.length + 2), name.slice(0, 100));
  const near = (only ? found : rows).toSorted((a, b) => gap(a) - gap(b)).slice(0, 5);
  const lines = near.map((row) => `${row.number}. ${titleOf(row.conversation)}`);
  const problem = only
    ? "Several conversations fit that."
    : "No conversation has that name or number.";
  return { say: [`${problem} The nearest:`, ...lines].join("\n") };
}

export const branches: Feature = {
  commands: [
    {
      name: "new",
      description: "Start an empty conversation",
      run: movesHome(async (core, seat) => {
        const made = newConversation(core, seat.home.scope, { kind: "home" });
        const changes =
          seat.changes.length > 0
            ? []
            : [insert("conversations", made), ...moveHome(seat, made.id)];
        return { changes, say: "Started a new conversation. /back returns to the last one." };
      }),
    },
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
        const rows = await listFor(core, seat);
        const lines = rows
          .filter(
            (row) => row.number > rows.length - MOST_LISTED || row.conversation.id === seat.home.id,
          )
          .map(({ prefix, number, conversation }) => {
            const here = conversation.id === seat.home.id ? "  ← here" : "";
            return `${prefix}${number}. ${titleOf(conversation)}${here}`;
          });
        const older = rows.length - lines.length;
        const rest =
          older > 0 ? `\n\n${older} older ones are not shown; /switch finds them by name.` : "";
        return { changes: seat.changes, say: { markdown: fenced(lines.join("\n")) + rest } };
      },
    },
    {
      name: "switch",
      argument: "<name or number>",
      description: "Go to another conversation",
      run: movesHome(switchTo),
    },
    {
      name: "back",
      description: "Return to the conversation before",
      run: movesHome(async (core, seat) => {
        const { trail } = seat.binding;
        const id = trail.at(-1) ?? seat.home.origin?.conversationId;
        const earlier = id === undefined ? undefined : await conversationById(core, id);
        if (!earlier || earlier.state) return { say: "There is nothing to go back to." };
        return {
          changes: moveHome(seat, earlier.id, trail.slice(0, -1)),
          say: `Back in “${titleOf(earlier)}”.`,
        };
      }),
    },
  ],
};
