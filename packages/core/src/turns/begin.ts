/** Takes waiting messages out of the queue and into the history, in one commit. */
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import type { Opening } from "../feature.ts";
import { type Change, insert, remove, update } from "../ports/store.ts";
import type { Block } from "../records/history.ts";
import { chatKey } from "../records/route.ts";
import type { MessageInput, ResumeInput, Turn } from "../records/work.ts";
import { newId } from "../support/ids.ts";
import { localStamp } from "../support/time.ts";
import { sleep } from "../support/wait.ts";

/** An album's items arrive as separate messages, moments apart. */
const ALBUM_GAP_MS = 400;

/** What the same person sent from the same place, up to the next command. */
async function batchWith(core: Core, first: MessageInput): Promise<MessageInput[]> {
  const batch: MessageInput[] = [];
  for (const input of await core.store.find("queue", { conversationId: first.conversationId })) {
    if (input.kind !== "message") break;
    if (input.from === first.from && input.route.person.id === first.route.person.id)
      batch.push(input);
  }
  return batch;
}

async function wholeBatch(core: Core, first: MessageInput): Promise<MessageInput[]> {
  let batch = await batchWith(core, first);
  for (let growing = true; growing && batch.at(-1)?.albumId; ) {
    await sleep(ALBUM_GAP_MS, core.signal);
    core.signal.throwIfAborted();
    const arriving = await core.store.find(
      "inbox",
      { chatKey: chatKey(first.route), state: "new" },
      { limit: 1 },
    );
    const longer = await batchWith(core, first);
    growing = arriving.length > 0 || longer.length > batch.length;
    batch = longer;
  }
  return batch;
}

const bracketed = (note: string): Block => ({ type: "text", text: `[${note}]` });

/** The time and the speaker go here and not in the system prompt, which must never change. */
function blocksOf(core: Core, input: MessageInput): Block[] {
  const { route, messageId, quote, text, files, notes, at } = input;
  const header = [
    localStamp(at, core.config().timezone),
    `${route.channel} ${route.place.chatType}`,
    route.person.name,
    ...(messageId ? [`message ${messageId}`] : []),
  ];
  const words = [quote, text.trim() && text].filter(Boolean).join("\n\n");
  return [
    ...notes.map(bracketed),
    bracketed(header.join(" · ")),
    ...files,
    ...(words ? [{ type: "text", text: words } as const] : []),
  ];
}

async function userEntry(core: Core, history: History, turn: Turn): Promise<Change[]> {
  const openings: Opening[] = [];
  for (const feature of core.features) {
    if (feature.beforeTurn) openings.push(await feature.beforeTurn(core, history, turn));
  }
  const entry = history.append(turn.id, {
    kind: "user",
    speaker: turn.route.person.name,
    text: turn.inputs.map((input) => input.text).join("\n"),
    blocks: [
      ...openings.flatMap(({ preface = [] }) => preface.map(bracketed)),
      ...turn.inputs.flatMap((input) => blocksOf(core, input)),
    ],
    notes: openings.find(({ marks }) => marks)?.marks?.notes,
  });
  const { id: conversationId, head: entryId } = history.conversation;
  return [
    ...openings.flatMap(({ changes = [] }) => changes),
    ...entry,
    ...turn.inputs.flatMap(({ linkId }) =>
      linkId ? update("links", linkId, { conversationId, entryId }) : [],
    ),
  ];
}

/** Gives no turn where there is nothing to answer. */
export async function beginTurn(
  core: Core,
  history: History,
  first: MessageInput | ResumeInput,
): Promise<Turn | undefined> {
  const batch = first.kind === "message" ? await wholeBatch(core, first) : [];
  const dequeue = [first, ...batch].map(({ id }) => remove("queue", id));
  const inputs = batch.filter((input) => !input.wordless);
  if (first.kind === "message" && inputs.length === 0) {
    await core.journal.commit(dequeue);
    return undefined;
  }
  const { route } = inputs.at(-1) ?? first;
  const turn = {
    id: newId(),
    conversationId: first.conversationId,
    route,
    inputs,
    starts: 1,
    modelCalls: 0,
  };
  const entry = inputs.length > 0 ? await userEntry(core, history, turn) : [];
  await core.journal.commit([...dequeue, insert("turns", turn), ...entry], { repeatable: true });
  return turn;
}
