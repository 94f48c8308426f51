import type { Command } from "../../kernel/feature.ts";
import { stopWork } from "../../kernel/work.ts";
import { chatKey } from "../../records/route.ts";
import { bindingFor, currentConversation } from "../../routing/binding.ts";

/** The command itself says nothing: the stopped turn does, after what it had written. */
export const stopCommand: Command = {
  name: "stop",
  description: "Stop the answer that is being written",
  interrupts: true,
  async run(ctx, action) {
    const { asked } = action;
    const here = await stopWork(ctx, currentConversation(await bindingFor(ctx, action)).id);
    if (here.length > 0) return { changes: here };
    // Otherwise the person may mean an answer in a thread of this chat, or a job that they started.
    const theirs = (await ctx.store.find("turns", {})).filter(
      ({ route }) => chatKey(route) === chatKey(asked) && route.person.id === asked.person.id,
    );
    const stops = await Promise.all(theirs.map((turn) => stopWork(ctx, turn.conversationId)));
    const changes = stops.flat();
    return changes.length > 0 ? { changes } : { say: "Nothing is running here." };
  },
};
