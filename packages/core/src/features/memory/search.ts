/** Searches what was said in the conversations of one scope. */

import { currentChatId } from "../../channels/moved-chats.ts";
import { speakerOfEntry } from "../../conversations/speaker.ts";
import { type BuiltInTool, toolResult } from "../../kernel/tool.ts";
import type { StoreReader } from "../../ports/store.ts";
import { stateOf, titleOf } from "../../records/conversations.ts";
import { type PersonAt, personScope, scopeOf } from "../../records/route.ts";
import { oneLine } from "../../support/strings.ts";
import { localDay } from "../../support/time.ts";

const MOST_HITS = 8;

/** The stretch of a long text around the first word that was searched for. */
function excerpt(text: string, query: string): string {
  const word = /[\p{L}\p{N}]+/u.exec(query)?.[0] ?? "";
  const start = Math.max(0, text.toLowerCase().indexOf(word.toLowerCase()) - 150);
  const stretch = text.slice(start, start + 2000).replace(/^[\uDC00-\uDFFF]/, "");
  return (start > 0 ? "…" : "") + oneLine(stretch, 500);
}

/** The index keeps the scope that a message was written in, from before a merge or a chat's move. */
async function formerScopes(store: StoreReader, at: PersonAt): Promise<string[]> {
  const { place, person, assistant } = at;
  if (place.chatType === "direct") {
    const { formerIds = [] } = (await store.get("profiles", person.id)) ?? {};
    return formerIds.map((id) => personScope(id, assistant));
  }
  const moves = await store.find("moves", {});
  return moves
    .filter(
      ({ channel, from }) =>
        channel === at.channel && currentChatId(moves, channel, from) === place.chatId,
    )
    .map(({ from }) => scopeOf({ ...at, place: { ...place, chatId: from } }));
}

export const searchTool: BuiltInTool<{ query: string }> = {
  name: "search_history",
  description:
    "Search this person's past conversations (in a group: this group's) for messages with all the given words.",
  inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
  async run({ store, config }, { query }, { turn, history }) {
    const { scope } = history.conversation;
    const scopes = [scope, ...(await formerScopes(store, turn.route))];
    const hits = await Promise.all(scopes.map((each) => store.search(each, query, 5 * MOST_HITS)));
    const lines: string[] = [];
    for (const entry of hits.flat()) {
      const conversation = await store.get("conversations", entry.conversationId);
      // The index has the scope that a message was written in, which may be another person's by now.
      if (conversation?.scope !== scope) continue;
      if (stateOf(conversation) === "discarded" || entry.turnId === turn.id) continue;
      if (entry.abandoned) continue;
      const speaker = entry.kind === "user" ? speakerOfEntry(entry) : "You";
      const day = localDay(entry.at, config().timezone);
      lines.push(
        `${day}, in "${titleOf(conversation)}", ${speaker}: ${excerpt(entry.text, query)}`,
      );
    }
    return toolResult(lines.slice(0, MOST_HITS).join("\n") || "Nothing was found.");
  },
};
