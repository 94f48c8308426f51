/** The lines across a page: where the conversation left its parent, and where the model's history begins. */
import { type Conversation, type Entry, titleOf } from "@forkline/core";
import type { PageReader } from "./reader.ts";
import type { DividerItem } from "./views.ts";

const HOW_IT_LEFT: Record<Conversation["kind"], string> = {
  home: "Started from",
  branch: "Branched from",
  split: "Split from",
  fork: "Forked from",
  background: "Started in the background from",
  worker: "Started from",
};

async function originDivider({
  store,
  conversation,
}: PageReader): Promise<DividerItem | undefined> {
  const origin = conversation?.origin;
  const parent = origin && (await store.get("conversations", origin.conversationId));
  if (!parent) return undefined;
  const isTakenBack = conversation.kind === "branch" && conversation.isTakenBack;
  const how = isTakenBack ? "An earlier version, from" : HOW_IT_LEFT[conversation.kind];
  const leadsTo = { conversationId: parent.id, target: origin.entryId };
  return { kind: "divider", key: "origin", text: `${how} “${titleOf(parent)}”`, leadsTo };
}

/** The dividers by the id of the entry that they follow. Those ahead of the first entry have no id. */
export async function dividersOf(
  reader: PageReader,
  entries: Entry[],
): Promise<{ after?: string; item: DividerItem }[]> {
  const { id, at = 0 } = reader.conversation ?? {};
  const origin = await originDivider(reader);
  const inherited = entries.findLast((entry) => entry.conversationId !== id && entry.at <= at);
  const summary = entries.findLast((entry) => entry.kind === "compaction");
  const summarised = summary && entries.findLast(({ depth }) => depth < summary.keepDepth);
  const text = "The assistant has only a summary of what is above";
  return [
    ...(summarised
      ? [{ after: summarised.id, item: { kind: "divider", key: "kept", text } as const }]
      : []),
    ...(origin ? [{ after: inherited?.id, item: origin }] : []),
  ];
}
