/** A person's conversations as a tree, and branching from any entry in it. */
import type { Core } from "../core.ts";
import { commandsOf } from "../feature.ts";
import { carryOut } from "../intake/outcomes.ts";
import { Conflict } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { type PersonAt, placeKey, scopeOf } from "../records/route.ts";
import { seatAt } from "../routing/seat.ts";
import { newId } from "../support/ids.ts";
import { oneLine } from "../support/words.ts";
import { routeFor } from "../threading/route.ts";
import { conversationView } from "./transcript.ts";
import type { TreeNode, TreeView } from "./views.ts";

/** Each kind has its own share, so that a frequent routine cannot crowd out the branches. */
const SHARES = [
  ["home", 40],
  ["branch", 40],
  ["split", 40],
  ["fork", 20],
  ["background", 10],
] as const;
const MOST_COMPACTIONS = 5;

async function nodeOf({ store }: Core, conversation: Conversation): Promise<TreeNode> {
  const { id, origin } = conversation;
  const entry = origin?.entryId ? await store.get("entries", origin.entryId) : undefined;
  const said = entry?.kind === "user" || entry?.kind === "assistant" ? entry.text : undefined;
  const compactions = await store.find(
    "entries",
    { conversationId: id, kind: "compaction" },
    { newestFirst: true, limit: MOST_COMPACTIONS },
  );
  return {
    ...conversationView(conversation),
    origin: origin && {
      conversationId: origin.conversationId,
      depth: entry?.depth ?? -1,
      excerpt: said && oneLine(said),
    },
    compactions: compactions.flatMap((each) =>
      each.kind === "compaction"
        ? { entryId: each.id, depth: each.depth, tokens: each.tokens }
        : [],
    ),
  };
}

/** The newest conversations of a place. `pages` multiplies how many. */
export async function conversationTree(core: Core, at: PersonAt, pages = 1): Promise<TreeView> {
  const { home, fork, changes } = await seatAt(core, at);
  if (changes.length > 0) return { nodes: [], more: false };
  const shown = new Map([home, ...(fork ? [fork] : [])].map((each) => [each.id, each]));
  let more = false;
  for (const [kind, share] of SHARES) {
    const limit = share * pages;
    const options = { newestFirst: true, limit: limit + 1 };
    const found = await core.store.find("conversations", { scope: scopeOf(at), kind }, options);
    more ||= found.length > limit;
    for (const each of found.slice(0, limit)) shown.set(each.id, each);
  }
  // One generation of older parents, so that a recent branch is drawn under its own.
  for (const { origin } of [...shown.values()]) {
    if (!origin || shown.has(origin.conversationId)) continue;
    const parent = await core.store.get("conversations", origin.conversationId);
    if (parent) shown.set(parent.id, parent);
  }
  const byAge = [...shown.values()].sort((a, b) => a.at - b.at);
  const nodes = await Promise.all(byAge.map((conversation) => nodeOf(core, conversation)));
  return { nodes, home: home.id, openFork: fork?.id, more };
}

/**
 * Runs `/branch` as if it replied to this entry, which may never have been a message in this place.
 * The chat is told what came of it. False where the entry is not in the place's conversations.
 */
export async function branchFromEntry(
  core: Core,
  { person, ...asked }: PersonAt,
  entryId: string,
): Promise<boolean> {
  const entry = await core.store.get("entries", entryId);
  const parent = entry && (await core.store.get("conversations", entry.conversationId));
  const branch = commandsOf(core).find(({ name }) => name === "branch");
  if (!branch || parent?.scope !== scopeOf({ ...asked, person }) || !entry) return false;
  const repliesTo = {
    id: entryId,
    messageId: entryId,
    placeKey: placeKey(asked),
    conversationId: parent.id,
    entryId,
    text: entry.text,
    at: entry.at,
    fromSelf: entry.kind !== "user",
  };
  const act = { id: newId(), asked, route: await routeFor(core, asked, person), repliesTo };
  const { changes } = await carryOut(core, act, "Ran /branch.", await branch.run(core, act, ""));
  try {
    await core.journal.commit(changes);
    return true;
  } catch (error) {
    // Something else has just moved the home.
    if (error instanceof Conflict) return branchFromEntry(core, { ...asked, person }, entryId);
    throw error;
  }
}
