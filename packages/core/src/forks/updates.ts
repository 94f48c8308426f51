/** Pending updates: notes from a fork that go ahead of its parent's next prompt. */
import { conversationById, titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { type BuiltInTool, type Feature, toolError } from "../feature.ts";
import { type Change, expect, insert, remove } from "../ports/store.ts";
import type { Conversation, ForkDetails, Update } from "../records/history.ts";
import type { Route } from "../records/route.ts";
import { newId } from "../support/ids.ts";
import { duration } from "../support/time.ts";

export const leaveUpdate = (
  core: Core,
  from: Conversation,
  { parentId, route }: { parentId: string; route: Route },
  text: string,
): Change =>
  insert("updates", {
    id: newId(),
    conversationId: parentId,
    fromId: from.id,
    fromTitle: titleOf(from),
    toChat: !route.place.threadId,
    text,
    at: core.clock.now(),
  });

/** Whether a history holds all of the job or fork that left an update, and so has no need of it. */
async function holdsSource(core: Core, { head }: Conversation, update: Update): Promise<boolean> {
  const source = await conversationById(core, update.fromId);
  // Why a job failed is in its update alone.
  if (!head || !source.head || source.state === "failed") return false;
  return core.store.isAncestor(source.head, head);
}

/** The pending updates of a fork's parent: those that the fork's history has, and the others. */
export async function updatesAround(
  core: Core,
  fork: Conversation,
  { parentId, seenUpdates }: ForkDetails,
): Promise<{ known: Update[]; news: Update[] }> {
  const known: Update[] = [];
  const news: Update[] = [];
  for (const update of await core.store.find("updates", { conversationId: parentId })) {
    const isKnown = seenUpdates.includes(update.id) || (await holdsSource(core, fork, update));
    (isKnown ? known : news).push(update);
  }
  return { known, news };
}

const wording = (core: Core, { fromTitle, at, text }: Update): string =>
  `Update from the fork "${fromTitle}", ${duration(core.clock.now() - at)} ago:\n${text}`;

const reportUpdates: BuiltInTool<{ message: string }> = {
  name: "report_updates",
  description:
    "In a fork or background job: leave a note that the main conversation reads before its next prompt. The person does not see it.",
  inputSchema: {
    type: "object",
    properties: { message: { type: "string" } },
    required: ["message"],
  },
  async run(core, { message }, { history, turn: { route } }) {
    const { conversation } = history;
    const { id, state, job, fork } = conversation;
    const parentId = (job ?? fork)?.parentId;
    if (!parentId) {
      return toolError("This is the main conversation, so there is nowhere to report to.");
    }
    if (state === "discarded") return toolError("This fork was discarded, and leaves nothing.");
    if (!message.trim()) return toolError("The message is empty.");
    return {
      text: "Reported.",
      changes: [
        expect("conversations", id, { state }),
        leaveUpdate(core, conversation, { parentId, route }, message),
        ...(job ? [history.set({ job: { ...job, reported: true } })] : []),
      ],
    };
  },
};

export const updates: Feature = {
  tools: [reportUpdates],
  async beforeTurn(core, history) {
    const { id, fork, job, head, chatHome } = history.conversation;
    if (job) return {};
    if (fork) {
      // A fork only reads them, so its parent still gets them afterwards.
      const { news } = await updatesAround(core, history.conversation, fork);
      const seenUpdates = [...fork.seenUpdates, ...news.map((update) => update.id)];
      return {
        preface: news.map((update) => wording(core, update)),
        changes: news.length > 0 ? [history.set({ fork: { ...fork, seenUpdates } })] : [],
      };
    }
    // An update leaves its table in the commit that puts it into the history, and so arrives once.
    const pending = await core.store.find("updates", { conversationId: id });
    if (chatHome && !head) {
      const ofChat = await core.store.find("updates", { conversationId: chatHome });
      pending.unshift(...ofChat.filter(({ toChat }) => toChat));
    }
    return {
      preface: pending.map((update) => wording(core, update)),
      changes: pending.flatMap(({ id }) => [expect("updates", id, { id }), remove("updates", id)]),
    };
  },
};
