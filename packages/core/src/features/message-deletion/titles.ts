/** A title that is the start of a message was copied from it, as a job's is, and goes with it. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { expectCount, update } from "../../ports/changes.ts";
import { type Conversation, parentIdOf } from "../../records/conversations.ts";
import type { UserEntry } from "../../records/entries.ts";
import { oneLine } from "../../support/strings.ts";

const UNTITLED = "Untitled";
/** A title's words, and a label such as "(Branch 2)". */
const NAME_AND_LABEL = /^(.*?)…?( \([^()]+\))?$/;

/** The conversations that the message opened, and their branches, where their titles repeat it. */
export async function titledAfter(
  { store }: Context,
  scope: string,
  said: UserEntry[],
): Promise<Conversation[]> {
  const openers = said.filter(({ depth, inputs }) => depth === 0 || inputs?.[0]?.commandLinkId);
  if (openers.length === 0) return [];
  const all = await store.find("conversations", { scope });
  const related = new Set(openers.map(({ conversationId }) => conversationId));
  // An exchange that was taken back has moved to a branch of the conversation that it opened.
  for (const { id, kind, origin } of all) {
    if (kind === "branch" && origin && related.has(id)) related.add(origin.conversationId);
  }
  for (const { id, origin } of all)
    if (origin && related.has(origin.conversationId)) related.add(id);
  return all.filter(({ id, title = "" }) => {
    const name = NAME_AND_LABEL.exec(title)?.[1];
    return (
      related.has(id) && name && openers.some(({ text }) => oneLine(text, 200).startsWith(name))
    );
  });
}

export async function clearTitle(
  { store }: Context,
  conversation: Conversation,
): Promise<Change[]> {
  const { id, title = "" } = conversation;
  const label = NAME_AND_LABEL.exec(title)?.[2] ?? "";
  const ofParent = { conversationId: parentIdOf(conversation) ?? "" };
  const pending = await store.find("updates", ofParent);
  return [
    expectCount("updates", ofParent, pending.length),
    update("conversations", id, { title: UNTITLED + label }),
    ...pending.flatMap((each) =>
      each.fromId === id
        ? update(
            "updates",
            each.id,
            withoutTitles({ ...each, fromTitle: UNTITLED }, [conversation]),
          )
        : [],
    ),
  ];
}

/** Takes these titles out of a row's JSON, where the gateway has named a conversation for the model. */
export function withoutTitles<Row>(row: Row, titled: Conversation[]): Row {
  let json = JSON.stringify(row);
  for (const { title = "" } of titled) {
    const escaped = JSON.stringify(title).slice(1, -1);
    for (const [before, after] of [
      ['the fork \\"', '\\"'],
      ['interactive fork, \\"', '\\"'],
      ["The job “", "”"],
      [', in \\"', '\\"'],
      ['"fromTitle":"', '"'],
    ]) {
      json = json.replaceAll(before + escaped + after, before + UNTITLED + after);
    }
  }
  return JSON.parse(json);
}
