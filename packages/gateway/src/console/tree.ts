/** A person's conversations as a tree, and branching from any entry in it. */
import {
  bindingAt,
  type Context,
  type Conversation,
  type Engine,
  type PersonAt,
  scopeOf,
  shorten,
} from "@forkline/core";
import { plainExcerpt } from "../chat/excerpt.ts";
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
const EXCERPT_SOURCE = 160;
const MOST_COMPACTIONS = 5;

async function nodeOf({ store }: Context, conversation: Conversation): Promise<TreeNode> {
  const { id, origin } = conversation;
  const entry = origin?.entryId ? await store.get("entries", origin.entryId) : undefined;
  const isSaid = entry?.kind === "user" || entry?.kind === "assistant";
  const compactions = await store.find(
    "entries",
    { conversationId: id, kind: "compaction" },
    { newestFirst: true, limit: MOST_COMPACTIONS },
  );
  return {
    ...conversationView(conversation),
    isTakenBack: conversation.kind === "branch" ? conversation.isTakenBack : undefined,
    origin: origin && {
      conversationId: origin.conversationId,
      entryId: origin.entryId,
      depth: entry?.depth ?? -1,
      excerpt: isSaid ? plainExcerpt(entry, shorten(entry.text, EXCERPT_SOURCE)) : undefined,
    },
    compactions: compactions.flatMap((each) =>
      each.kind === "compaction"
        ? { entryId: each.id, depth: each.depth, tokens: each.tokens }
        : [],
    ),
  };
}

/** The newest conversations of a place. `pages` multiplies how many. */
export async function conversationTree(ctx: Context, at: PersonAt, pages = 1): Promise<TreeView> {
  const { home, fork, isNew } = await bindingAt(ctx, at);
  // A place whose home has passed its retention has none, and may still have other conversations.
  const current = isNew ? [] : [home, ...(fork ? [fork] : [])];
  const shown = new Map(current.map((each) => [each.id, each]));
  let more = false;
  for (const [kind, share] of SHARES) {
    const limit = share * pages;
    const options = { newestFirst: true, limit: limit + 1 };
    const found = await ctx.store.find("conversations", { scope: scopeOf(at), kind }, options);
    more ||= found.length > limit;
    for (const each of found.slice(0, limit)) shown.set(each.id, each);
  }
  // One generation of older parents, so that a recent branch is drawn under its own.
  for (const { origin } of [...shown.values()]) {
    if (!origin || shown.has(origin.conversationId)) continue;
    const parent = await ctx.store.get("conversations", origin.conversationId);
    if (parent) shown.set(parent.id, parent);
  }
  const byAge = [...shown.values()].sort((a, b) => a.at - b.at);
  const nodes = await Promise.all(byAge.map((conversation) => nodeOf(ctx, conversation)));
  return { nodes, home: current[0]?.id, openFork: fork?.id, more };
}

/** Runs `/branch` from an entry, and tells the chat. Returns false if the entry is not this place's. */
export async function branchFromEntry(
  engine: Engine,
  at: PersonAt,
  entryId: string,
): Promise<boolean> {
  const { store } = engine.context;
  const entry = await store.get("entries", entryId);
  const parent = entry && (await store.get("conversations", entry.conversationId));
  return parent?.scope === scopeOf(at) && engine.runCommand("branch", at, entryId);
}
