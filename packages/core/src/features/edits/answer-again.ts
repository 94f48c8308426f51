/** For an edit that starts nothing by itself: the offer to answer it in a branch from that point. */
import { commandHints } from "../../channels/accounts.ts";
import { branchTitle } from "../../conversations/branch-title.ts";
import { conversationById, forkOf } from "../../conversations/create.ts";
import { currentInputs } from "../../conversations/current-inputs.ts";
import { leaveTheForkFirst } from "../../fork-tracking/active-fork.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { askFeatures, type QuestionHandler } from "../../kernel/feature.ts";
import { enqueue } from "../../kernel/work.ts";
import { insert } from "../../ports/changes.ts";
import {
  askQuestion,
  closeQuestion,
  closeQuestions,
  openQuestions,
} from "../../questions/questions.ts";
import { type Conversation, titleOf } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";
import type { Route } from "../../records/route.ts";
import { bindingAt, giveThreadToHome, moveHome } from "../../routing/binding.ts";
import { DAY } from "../../support/time.ts";
import { inputsOf } from "./exchange.ts";
import { askedAgain } from "./rewind.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    answerAgain: { linkId: string; entryId: string };
  }
}

/** `reason` says why the edit was not answered. A message has one open offer at most. */
export async function offerToAnswerAgain(
  ctx: Context,
  { id: turnId, route }: { id: string; route: Route },
  { linkId, entry, reason }: { linkId: string; entry: Entry; reason: string },
): Promise<Change[]> {
  const { conversationId } = entry;
  const open = await openQuestions(ctx, conversationId, "answerAgain");
  const earlier = open.filter(({ data }) => data.linkId === linkId);
  return [
    ...(await closeQuestions(ctx, earlier, "superseded")),
    ...(await askQuestion(ctx, {
      kind: "answerAgain",
      data: { linkId, entryId: entry.id },
      conversationId,
      turnId,
      route,
      text: `I have noted your edit. ${reason} I can answer it again, in a branch from that point.`,
      options: ["Answer again"],
      lifetime: DAY,
    })),
  ];
}

/** The entry, and the user entries that joined its turn before anything was answered. */
async function askedTogether(ctx: Context, { head }: Conversation, entry: Entry): Promise<Entry[]> {
  const path = head ? await ctx.store.path(head, "whole") : [];
  const together = [entry];
  for (const next of path.slice(entry.depth + 1)) {
    const follows = next.parentId === together.at(-1)?.id && next.turnId === entry.turnId;
    if (next.kind !== "user" || !follows) break;
    together.push(next);
  }
  return together;
}

export const answerAgain: QuestionHandler<"answerAgain">["answer"] = async (ctx, question) => {
  const { route, data } = question;
  const binding = await bindingAt(ctx, route);
  if (binding.fork) return leaveTheForkFirst(ctx, route);
  const entry = await ctx.store.get("entries", data.entryId);
  if (!entry || (await ctx.store.get("links", data.linkId))?.deleted) {
    return { changes: await closeQuestion(ctx, question, "deleted", "That message was deleted.") };
  }
  const parent = await conversationById(ctx, entry.conversationId);
  const entries = await askedTogether(ctx, parent, entry);
  const { inputs } = await currentInputs(ctx, await inputsOf(ctx, entries, route));
  const { parentId: head } = entry;
  const branch: Conversation = {
    ...forkOf(ctx, parent),
    kind: "branch",
    title: await branchTitle(ctx, parent.scope, titleOf(parent)),
    head,
    settled: head,
    origin: { conversationId: parent.id, entryId: head },
  };
  const back = commandHints(ctx, route)("back");
  const verdict = `Answering again in “${branch.title}”. ${back} returns.`;
  return {
    changes: [
      ...(await closeQuestion(ctx, question, "Answer again", verdict)),
      ...binding.changes,
      insert("conversations", branch),
      ...moveHome(binding, branch.id),
      ...giveThreadToHome(ctx, route),
      ...(await askFeatures(ctx, (feature) => feature.onRewind?.(ctx, branch, entries))),
      ...askedAgain(inputs, { conversationId: branch.id }).flatMap(enqueue),
    ],
  };
};
