/** Names for conversations: from the person, from the model's tool, or from the first exchange. */
import { commandHints } from "../../channels/accounts.ts";
import type { Command } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { Feature } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { update } from "../../ports/changes.ts";
import type { Conversation } from "../../records/conversations.ts";
import { bindingFor, currentConversation } from "../../routing/binding.ts";
import { oneLine } from "../../support/strings.ts";
import { titleFromFirstExchange } from "./automatic.ts";
import { renameInWords } from "./in-words.ts";
import { renameThread, renameThreadEffect } from "./thread.ts";

const renameTool: BuiltInTool<{ title: string }> = {
  name: "rename_conversation",
  description: "Rename this conversation, when the person asks for that.",
  inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] },
  async run(ctx, input, { history }) {
    const title = oneLine(input.title);
    if (!title) return toolError("The title is empty.");
    const changes = [history.set({ title }), ...renameThread(ctx, history.conversation, title)];
    return toolResult(`Renamed to "${title}".`, changes);
  },
};

const setTitle = (ctx: Context, conversation: Conversation, title: string): Change[] => [
  update("conversations", conversation.id, { title }),
  ...renameThread(ctx, conversation, title),
];

const renameCommand: Command = {
  name: "rename",
  argument: "<name>",
  description: "Rename this conversation",
  inWords: renameInWords,
  async run(ctx, action, name) {
    const title = oneLine(name);
    const rename = commandHints(ctx, action.asked)("rename");
    if (!title) return { say: `Give the new name too, as in: ${rename} Trip to Rome` };
    const binding = await bindingFor(ctx, action);
    const conversation = currentConversation(binding);
    return {
      changes: [...binding.changes, ...setTitle(ctx, conversation, title)],
      say: `Renamed to “${title}”.`,
    };
  },
};

export const titles: Feature = {
  name: "titles",
  tools: [renameTool],
  commands: [renameCommand],
  effects: { renameThread: renameThreadEffect },
  setTitle,
  afterTurn: titleFromFirstExchange,
};
