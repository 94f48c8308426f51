/** The `search_history` tool. */

import { excerptAround, searchScope } from "../../conversations/search.ts";
import { speakerOfEntry } from "../../conversations/speaker.ts";
import { type BuiltInTool, toolResult } from "../../kernel/tool.ts";
import { stateOf, titleOf } from "../../records/conversations.ts";
import { localDay } from "../../support/time.ts";

const MOST_HITS = 8;
const EXCERPT = { before: 150, length: 500 };

export const searchTool: BuiltInTool<{ query: string }> = {
  name: "search_history",
  description:
    "Search this person's past conversations (in a group: this group's) for messages with all the given words.",
  inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
  async run({ store, config }, { query }, { turn, history }) {
    const { scope } = history.conversation;
    const hits = await searchScope(store, { scope, at: turn.route }, query, 5 * MOST_HITS);
    const lines: string[] = [];
    for (const { entry, conversation } of hits) {
      if (stateOf(conversation) === "discarded" || entry.turnId === turn.id) continue;
      const speaker = entry.kind === "user" ? speakerOfEntry(entry) : "You";
      const day = localDay(entry.at, config().timezone);
      lines.push(
        `${day}, in "${titleOf(conversation)}", ${speaker}: ${excerptAround(entry.text, query, EXCERPT)}`,
      );
    }
    return toolResult(lines.slice(0, MOST_HITS).join("\n") || "Nothing was found.");
  },
};
