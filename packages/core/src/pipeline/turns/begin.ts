/** Takes waiting messages out of the queue and into the history, in one commit. */
import { currentInputs } from "../../conversations/current-inputs.ts";
import { promptBlocks } from "../../conversations/prompt-blocks.ts";
import type { Context, Runtime } from "../../kernel/context.ts";
import { type Change, emit } from "../../kernel/events.ts";
import type { TurnOpening } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { expectRow, insert, take, update } from "../../ports/changes.ts";
import type { MessageInput, ResumeInput, Turn } from "../../records/inputs.ts";
import { newId } from "../../support/ids.ts";
import { wholeBatch } from "./batch.ts";

async function appendUserEntry(ctx: Context, history: History, turn: Turn): Promise<Change[]> {
  const openings: TurnOpening[] = [];
  for (const feature of ctx.features) {
    if (feature.beforeTurn) openings.push(await feature.beforeTurn(ctx, history, turn));
  }
  const preface = openings.flatMap((opening) => opening.preface ?? []);
  const borrowed = openings.flatMap((opening) => opening.borrowed ?? []);
  const entry = history.append(turn.id, {
    kind: "user",
    speaker: turn.route.person.name,
    text: turn.inputs.map((input) => input.text).join("\n"),
    inputs: turn.inputs,
    ...(borrowed.length > 0 && { borrowed }),
    blocks: promptBlocks(ctx.config().timezone, preface, turn.inputs),
    ...Object.assign({}, ...openings.map(({ marks }) => marks)),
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

/** Returns undefined if the waiting messages leave nothing to answer. */
export async function beginTurn(
  runtime: Runtime,
  history: History,
  first: MessageInput | ResumeInput,
): Promise<Turn | undefined> {
  const { conversationId, stopped } = first;
  const batch = first.kind === "message" ? await wholeBatch(runtime, first) : [];
  const dequeue = [
    // A stop that comes meanwhile has to be carried over to the turn.
    expectRow("queue", first.id, { stopped }),
    ...[...new Set([first.id, ...batch.map(({ id }) => id)])].flatMap((id) => take("queue", id)),
  ];
  const { inputs, unchanged } = await currentInputs(
    runtime,
    batch.filter((input) => !input.wordless),
  );
  if (first.kind === "message" && inputs.length === 0) {
    await runtime.commit(dequeue);
    return undefined;
  }
  const { route } = inputs.at(-1) ?? first;
  const turn = { id: newId(), conversationId, route, inputs, starts: 1, modelCalls: 0, stopped };
  const entry = inputs.length > 0 ? await appendUserEntry(runtime, history, turn) : [];
  await runtime.commit(
    [
      ...dequeue,
      ...unchanged,
      insert("turns", turn),
      ...entry,
      emit("turnBegan", { conversationId }),
    ],
    { repeatable: true },
  );
  return turn;
}
