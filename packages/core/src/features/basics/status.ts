import { settingsOf } from "../../access/assistants.ts";
import { contextTokens } from "../../agent/compaction/measure.ts";
import { replyModeAt } from "../../channels/places.ts";
import type { Command } from "../../kernel/command.ts";
import { History } from "../../kernel/history.ts";
import { titleOf } from "../../records/conversations.ts";
import { bindingFor, currentConversation } from "../../routing/binding.ts";
import { formatCount } from "../../support/strings.ts";
import { modelFacts } from "./model.ts";

export const statusCommand: Command = {
  name: "status",
  description: "Show this conversation, its model and its size",
  async run(ctx, action) {
    const conversation = currentConversation(await bindingFor(ctx, action));
    const conversationId = conversation.id;
    const model = await modelFacts(ctx, conversation);
    const { entries } = await History.load(ctx, conversation);
    const { replyToMode, source } = await replyModeAt(ctx, action.asked);
    const waiting = await ctx.store.count("queue", { conversationId });
    const isAnswering = (await ctx.store.count("turns", { conversationId })) > 0;
    const { assistant } = action.asked;
    const lines = [
      ...(assistant
        ? [`Assistant: ${settingsOf(ctx.config(), assistant).name} (${assistant})`]
        : []),
      `${conversation.kind === "fork" ? "Fork" : "Conversation"}: ${titleOf(conversation)}`,
      `Model: ${model.name}`,
      `Context: about ${formatCount(contextTokens(entries))} tokens; compacts at ${formatCount(model.compactsAt)}`,
      `Reply mode: ${replyToMode} (${source})`,
      `Now: ${isAnswering ? "answering" : "idle"}${waiting > 0 ? `, with ${waiting} waiting` : ""}`,
    ];
    return { say: lines.join("\n") };
  },
};
