/** Pending updates: notes from a fork that go ahead of its parent's next prompt. */
import { titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { type BuiltInTool, type Feature, toolError } from "../feature.ts";
import { type Change, insert, remove } from "../ports/store.ts";
import type { Conversation, Update } from "../records/history.ts";
import { newId } from "../support/ids.ts";
import { duration } from "../support/time.ts";

export const leaveUpdate = (
  core: Core,
  from: Conversation,
  parentId: string,
  text: string,
): Change =>
  insert("updates", {
    id: newId(),
    conversationId: parentId,
    fromId: from.id,
    fromTitle: titleOf(from),
    text,
    at: core.clock.now(),
  });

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
  async run(core, { message }, { history }) {
    const { job, fork } = history.conversation;
    const parentId = (job ?? fork)?.parentId;
    if (!parentId)
      return toolError("This is the main conversation, so there is nowhere to report to.");
    if (!message.trim()) return toolError("The message is empty.");
    const changes = [leaveUpdate(core, history.conversation, parentId, message)];
    return {
      text: "Reported.",
      changes: job ? [...changes, history.set({ job: { ...job, reported: true } })] : changes,
    };
  },
};

export const updates: Feature = {
  tools: [reportUpdates],
  /** An update leaves its table in the commit that puts it into the history, and so arrives once. */
  async beforeTurn(core, history) {
    const { id, fork, job, origin } = history.conversation;
    if (job) return {};
    const pending = await core.store.find("updates", { conversationId: fork?.parentId ?? id });
    if (!fork) {
      return {
        preface: pending.map((u) => wording(core, u)),
        changes: pending.map((u) => remove("updates", u.id)),
      };
    }
    const unseen = pending.filter((update) => !fork.seenUpdates.includes(update.id));
    if (unseen.length === 0) return {};
    // What the fork itself wrote, or the job that it resumes, is in its history already.
    const news = unseen.filter(({ fromId }) => fromId !== id && fromId !== origin?.conversationId);
    const seenUpdates = [...fork.seenUpdates, ...unseen.map((update) => update.id)];
    return {
      preface: news.map((u) => wording(core, u)),
      changes: [history.set({ fork: { ...fork, seenUpdates } })],
    };
  },
};
