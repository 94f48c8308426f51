/** `/compact` summarises a conversation now. Compaction before a large turn is the agent loop's. */
import { assistantFor } from "../../agent/assistant.ts";
import { COMPACTION_SLOT, compact } from "../../agent/compaction/compact.ts";
import { compactionThreshold, planCut } from "../../agent/compaction/measure.ts";
import type { Command } from "../../kernel/command.ts";
import type { Feature } from "../../kernel/feature.ts";
import { enqueueCommand } from "../../kernel/work.ts";
import { stateOf } from "../../records/conversations.ts";
import { bindingAt, bindingFor, currentConversation } from "../../routing/binding.ts";

const name = "compact";

const command: Command = {
  name,
  argument: "[focus]",
  description: "Summarise all but the last exchange",
  async run(ctx, action, argument) {
    const binding = await bindingFor(ctx, action);
    const conversationId = currentConversation(binding).id;
    const queued = enqueueCommand(ctx, { conversationId, route: action.route, name, argument });
    return { changes: [...binding.changes, ...queued] };
  },
  async runQueued(runtime, { input: { id, route, argument }, history, signal }) {
    const state = stateOf(history.conversation);
    if (state === "saved" || state === "reported") {
      // The command waited in a fork that has ended since, so it moves on to the place's home.
      const conversationId = currentConversation(await bindingAt(runtime, route)).id;
      return { changes: enqueueCommand(runtime, { conversationId, route, name, argument }) };
    }
    const cut = planCut(history.entries, 0);
    if (!cut) return { say: "There is nothing to compact yet." };
    const assistant = assistantFor(runtime, history.conversation);
    const { changes } = await compact(runtime, {
      history,
      assistant,
      caller: { person: route.person, assistant: assistant.id, signal },
      cut,
      threshold: await compactionThreshold(runtime, assistant.model),
      slot: { turnId: id, route, slot: COMPACTION_SLOT },
      notify: true,
      focus: argument,
    });
    return { changes: [...changes, history.settle()] };
  },
};

export const compactCommand: Feature = { name, commands: [command] };
