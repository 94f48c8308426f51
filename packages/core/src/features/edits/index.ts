/** An edit is a fork: edited messages, `/retry` and `/undo` all move a head back on the tree. */
import type { Feature } from "../../kernel/feature.ts";
import { answerAgain } from "./answer-again.ts";
import { retryCommand, undoCommand } from "./commands.ts";
import { decideEdit } from "./decide-edit.ts";
import { restoreNotes, tellOfEdits } from "./edit-notes.ts";
import { takeOverAnswer } from "./rewrite-answer.ts";
import { recordVersion } from "./versions.ts";

export const edits: Feature = {
  name: "edits",
  commands: [retryCommand, undoCommand],
  questions: { answerAgain: { answer: answerAgain } },
  onEdit: decideEdit,
  onRewind: async (ctx, conversation, removed) => [
    ...restoreNotes(conversation, removed),
    ...(await recordVersion(ctx, removed)),
  ],
  async beforeTurn(ctx, history, turn) {
    const { changes = [], ...opening } = await tellOfEdits(ctx, history);
    return { ...opening, changes: [...changes, ...(await takeOverAnswer(ctx, turn))] };
  },
};
