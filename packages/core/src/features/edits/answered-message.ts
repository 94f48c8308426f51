/** An edit of a message that a turn has taken: it is answered again, or the model is told of it. */
import { conversationById } from "../../conversations/create.ts";
import { currentInputs } from "../../conversations/current-inputs.ts";
import type { Outcome, QueuedCommand, UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import type { Change } from "../../kernel/events.ts";
import { History } from "../../kernel/history.ts";
import { expectRow } from "../../ports/changes.ts";
import { type Conversation, isMain, stateOf } from "../../records/conversations.ts";
import type { UserEntry } from "../../records/entries.ts";
import type { CommandInput } from "../../records/inputs.ts";
import { type Route, scopeOf } from "../../records/route.ts";
import { bindingAt } from "../../routing/binding.ts";
import { newId } from "../../support/ids.ts";
import { offerToAnswerAgain } from "./answer-again.ts";
import { noteEdit } from "./edit-notes.ts";
import { type Exchange, inputsOf, isUserEntry, lastExchange, toolUse } from "./exchange.ts";
import {
  abandon,
  askedAgain,
  enqueueFirst,
  keepAsBranch,
  replaceTurn,
  rewind,
  wasReplaced,
} from "./rewind.ts";
import { removeAnswer, turnIdsOf } from "./rewrite-answer.ts";

declare module "../../records/inputs.ts" {
  interface CommandInput {
    /** For a `retry` that an edit asked for: the link of the edited message. */
    editedLinkId?: string;
  }
}

interface EditedMessage {
  linkId: string;
  entry: UserEntry;
}

const MOVED_ON = "The conversation has moved on since that message.";

export const isActive = (conversation: Conversation): boolean =>
  isMain(conversation) || stateOf(conversation) === "open";

function lastExchangeWith(history: History, entry: UserEntry): Exchange | undefined {
  const exchange = isActive(history.conversation) ? lastExchange(history) : undefined;
  return exchange?.entries.some(({ id }) => id === entry.id) ? exchange : undefined;
}

const routeOf = ({ linkId, entry }: EditedMessage): Route | undefined =>
  entry.inputs?.find((input) => input.linkId === linkId)?.route;

/** The conversations that will be told: the one that the message is from, and its place's own. */
async function holdersOf(ctx: Context, entry: UserEntry, route: Route): Promise<Conversation[]> {
  const { home, fork } = await bindingAt(ctx, route);
  const holders = [await conversationById(ctx, entry.conversationId)];
  for (const other of [home, fork]) {
    if (!other?.head || other.id === entry.conversationId) continue;
    if (await ctx.store.isAncestor(entry.id, other.head)) holders.push(other);
  }
  return holders;
}

async function tellAndOffer(
  ctx: Context,
  action: Pick<UserAction, "id" | "route">,
  edited: EditedMessage,
  toolNames: string[],
): Promise<Change[]> {
  const holders = await holdersOf(ctx, edited.entry, routeOf(edited) ?? action.route);
  const notes = holders.flatMap((holder) => noteEdit(holder, edited.linkId));
  const isDirect = action.route.place.chatType === "direct";
  if (!isDirect || holders[0]?.scope !== scopeOf(action.route)) return notes;
  const reason =
    toolNames.length > 0
      ? `That message ran ${toolNames.join(", ")}, so I have run nothing again.`
      : MOVED_ON;
  return [...notes, ...(await offerToAnswerAgain(ctx, action, { ...edited, reason }))];
}

export async function decideAnsweredEdit(
  ctx: Context,
  action: UserAction,
  edited: EditedMessage,
): Promise<Decision> {
  const { home, fork } = await bindingAt(ctx, routeOf(edited) ?? action.route);
  const conversation = fork ?? home;
  const { id: conversationId, head } = conversation;
  const exchange = lastExchangeWith(await History.load(ctx, conversation), edited.entry);
  const [running] = await ctx.store.find("turns", { conversationId });
  const tools = exchange && (await toolUse(ctx, exchange, running));
  if (!tools || tools.names.length > 0) {
    return {
      conversationId: edited.entry.conversationId,
      explanation: `An edit. Nothing runs, since ${tools ? "its turn ran a tool" : "it is an older message"}.`,
      changes: await tellAndOffer(ctx, action, edited, tools?.names ?? []),
    };
  }
  const queue = await ctx.store.find("queue", { conversationId });
  const asked = queue.find(
    (each) => each.kind === "command" && each.editedLinkId === edited.linkId,
  );
  const command: CommandInput = {
    kind: "command",
    id: newId(),
    conversationId,
    route: action.route,
    at: ctx.now(),
    name: "retry",
    argument: "",
    editedLinkId: edited.linkId,
  };
  return {
    conversationId,
    explanation: "An edit. The message is answered again.",
    changes: [
      expectRow("conversations", conversationId, { head }),
      ...tools.unchanged,
      ...(running ? replaceTurn(running) : []),
      ...(asked
        ? [expectRow("queue", asked.id, { id: asked.id })]
        : await enqueueFirst(ctx, conversationId, [command])),
    ],
  };
}

/** Runs with the conversation to itself, and so judges the exchange once more before it rewinds. */
export async function answerEdit(
  ctx: Context,
  { input, history, signal }: QueuedCommand,
  linkId: string,
): Promise<Outcome> {
  const { conversation } = history;
  const link = await ctx.store.get("links", linkId);
  const entry = await ctx.store.get("entries", link?.entryId ?? "");
  if (!entry || !isUserEntry(entry)) return {};
  const exchange = lastExchangeWith(history, entry);
  const toolNames = exchange ? (await toolUse(ctx, exchange)).names : [];
  const answered = await inputsOf(ctx, exchange?.entries ?? [entry], input.route);
  const { inputs, unchanged } = await currentInputs(ctx, answered);
  const wasCutShort = exchange !== undefined && wasReplaced(conversation);
  const isNew = inputs.some((now) =>
    answered.some((old) => old.linkId === now.linkId && old.text !== now.text),
  );
  if (!isNew && !wasCutShort) return { changes: unchanged };
  if (!exchange || toolNames.length > 0) {
    return { changes: await tellAndOffer(ctx, input, { linkId, entry }, toolNames) };
  }

  const replacesTurns = turnIdsOf(exchange);
  const stopped = signal.aborted || undefined;
  const again = askedAgain(inputs, { conversationId: conversation.id, replacesTurns, stopped });
  const kept = wasCutShort
    ? abandon(exchange)
    : (await keepAsBranch(ctx, conversation, exchange, "Before edit")).changes;
  // A branch inherits its last exchange from a conversation that keeps the old words.
  const source = await conversationById(ctx, entry.conversationId);
  return {
    changes: [
      ...unchanged,
      ...(source.id === conversation.id ? [] : noteEdit(source, linkId)),
      ...kept,
      ...(await rewind(ctx, conversation, exchange)),
      ...(again.length > 0
        ? await enqueueFirst(ctx, conversation.id, again, input)
        : await removeAnswer(ctx, replacesTurns)),
    ],
  };
}
