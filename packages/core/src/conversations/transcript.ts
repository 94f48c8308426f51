/** Histories as text: for people who export them, and for the model that summarises them. */
import type { FileBlock } from "../records/content.ts";
import { type Conversation, stateOf, titleOf } from "../records/conversations.ts";
import { type Entry, filesIn } from "../records/entries.ts";
import { fenced, quoted, shorten } from "../support/strings.ts";

/** One JSON object to a line: the conversation, then its entries. */
export function toJsonLines(conversation: Conversation, entries: Entry[]): string {
  const { id, kind, title, origin, at } = conversation;
  const state = stateOf(conversation);
  // An entry's inputs repeat its blocks, along with routes that mean nothing outside the gateway.
  const exported = entries.map((entry) => ({ ...entry, inputs: undefined, borrowed: undefined }));
  const lines = exported.map((entry) =>
    entry.conversationId === id
      ? entry
      : { ...entry, forkedFrom: { conversationId: entry.conversationId, entryId: entry.id } },
  );
  return [{ conversation: { id, kind, title, state, origin, at } }, ...lines]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}

function markdownOf(entry: Entry): string[] {
  const files = filesIn(entry).map(({ name }) => `Attached: ${name}`);
  switch (entry.kind) {
    case "user":
      return [`## ${entry.speaker}`, entry.text, ...files];
    case "assistant": {
      const calls = entry.calls.map((call) => fenced(`${call.name} ${JSON.stringify(call.input)}`));
      return ["## Assistant", entry.text, ...files, ...calls];
    }
    case "result":
      return [entry.isError ? "Error:" : "Result:", fenced(entry.text), ...files];
    case "compaction":
      return ["## Summary of the conversation so far", quoted(entry.text)];
    case "marker":
      return [`*${entry.text}: ${entry.continuesIn}*`];
  }
}

export function toMarkdown(conversation: Conversation, entries: Entry[]): string {
  const blocks = [`# ${titleOf(conversation)}`, ...entries.flatMap(markdownOf)];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** With the id in a summary, the model can still send the file. */
const fileLine = ({ name, id }: FileBlock): string => `[file ${name}, id ${id}]`;

/** Tool results are cut, since a summary needs their gist only. */
export function plainLine(entry: Entry): string {
  switch (entry.kind) {
    case "user": {
      const blocks = entry.blocks.map((b) => (b.type === "text" ? b.text : fileLine(b)));
      return `Person: ${blocks.join("\n")}`;
    }
    case "assistant": {
      const calls = entry.calls.map(
        ({ name, input }) => `[calls ${name} ${shorten(JSON.stringify(input), 500)}]`,
      );
      return `Assistant: ${[entry.text, ...filesIn(entry).map(fileLine), ...calls].join(" ").trim()}`;
    }
    case "result":
      return [`Tool result: ${shorten(entry.text, 4000)}`, ...filesIn(entry).map(fileLine)].join(
        "\n",
      );
    case "compaction":
      return `Summary of what came before: ${entry.text}`;
    case "marker":
      return `(${entry.text})`;
  }
}
