/** `/retry` and `/undo`. Each waits in the queue, and then takes back the exchange that is last. */
import { settingsOf } from "../../access/assistants.ts";
import { mayDecide } from "../../access/identify.ts";
import { isDefaultModel, whyNotModel } from "../../agent/model/choice.ts";
import { currentInputs } from "../../conversations/current-inputs.ts";
import type { Command, Outcome, QueuedCommand, UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { History } from "../../kernel/history.ts";
import { enqueueCommand, stopWork } from "../../kernel/work.ts";
import { expectRow } from "../../ports/changes.ts";
import type { Conversation } from "../../records/conversations.ts";
import type { CommandInput, MessageInput } from "../../records/inputs.ts";
import { chatKey, placeKey, type Route } from "../../records/route.ts";
import { bindingAt, bindingFor, currentConversation } from "../../routing/binding.ts";
import { answerEdit, isActive } from "./answered-message.ts";
import { type Exchange, inputsOf, lastExchange, toolUse } from "./exchange.ts";
import {
  askedAgain,
  enqueueFirst,
  keepAsBranch,
  replaceTurn,
  rewind,
  wasReplaced,
} from "./rewind.ts";
import { removeAnswer, turnIdsOf } from "./rewrite-answer.ts";

type Name = "retry" | "undo";

function mayTakeBack(ctx: Context, { first }: Exchange, { place, person }: Route): boolean {
  const isAsker = first.inputs?.[0]?.route.person.id === person.id;
  return place.chatType === "direct" || isAsker || mayDecide(ctx.config(), person);
}

/** Returns the last exchange, or the sentence that says why it cannot be taken back. */
function exchangeFor(ctx: Context, name: Name, history: History, route: Route): Exchange | string {
  if (!isActive(history.conversation)) return `That fork has closed, so I cannot ${name} in it.`;
  const exchange = lastExchange(history);
  if (!exchange) return `There is nothing to ${name} here yet.`;
  return mayTakeBack(ctx, exchange, route)
    ? exchange
    : `Only the person who asked, or an owner, can ${name} that.`;
}

/** Stops a running turn if it is the one that the command will take back. */
async function stopLastTurn(
  ctx: Context,
  name: Name,
  conversation: Conversation,
  route: Route,
): Promise<Change[]> {
  const { id: conversationId, head } = conversation;
  const [running] = await ctx.store.find("turns", { conversationId });
  if (!running || (await ctx.store.count("queue", { conversationId })) > 0) return [];
  const sameHead = expectRow("conversations", conversationId, { head });
  const exchange = exchangeFor(ctx, name, await History.load(ctx, conversation), route);
  if (typeof exchange === "string") return [sameHead];
  // A deleted message cannot be retried, so its turn has to finish.
  const { inputs } = await currentInputs(ctx, await inputsOf(ctx, exchange.entries, route));
  if (name === "retry" && inputs.length === 0) return [sameHead];
  const { names, unchanged } = await toolUse(ctx, exchange, running);
  const stop = names.length === 0 ? replaceTurn(running) : await stopWork(ctx, conversationId);
  return [sameHead, ...unchanged, ...stop];
}

async function request(
  ctx: Context,
  name: Name,
  action: UserAction,
  argument = "",
): Promise<Outcome> {
  const { route } = action;
  const binding = await bindingFor(ctx, action);
  const conversation = currentConversation(binding);
  return {
    changes: [
      ...binding.changes,
      ...(await stopLastTurn(ctx, name, conversation, route)),
      ...enqueueCommand(ctx, { conversationId: conversation.id, route, name, argument }),
    ],
  };
}

const removeUnfinished = async (
  ctx: Context,
  { conversation }: History,
  exchange: Exchange,
): Promise<Change[]> => (wasReplaced(conversation) ? removeAnswer(ctx, turnIdsOf(exchange)) : []);

/** A branch in a thread of its own inherits exchanges that another place still shows as its own. */
async function isAskedHere(
  ctx: Context,
  { route, conversationId }: CommandInput,
  asked: MessageInput[],
): Promise<boolean> {
  for (const each of asked) {
    if (placeKey(each.route) === placeKey(route)) continue;
    if (chatKey(each.route) !== chatKey(route)) return false;
    if (currentConversation(await bindingAt(ctx, each.route)).id !== conversationId) return false;
  }
  return true;
}

const aboutTools = (names: string[]): string =>
  names.length > 0 ? ` It had run ${names.join(", ")}, and that is not undone.` : "";

async function retry(ctx: Context, { input, history, signal }: QueuedCommand): Promise<Outcome> {
  const { route, conversationId, argument: model } = input;
  const exchange = exchangeFor(ctx, "retry", history, route);
  if (typeof exchange === "string") return { say: exchange };
  const { inputs } = await currentInputs(ctx, await inputsOf(ctx, exchange.entries, route));
  if (inputs.length === 0) return { say: "The last message was deleted, so I cannot retry it." };
  const { names } = await toolUse(ctx, exchange);
  const staysInPlace = await isAskedHere(ctx, input, inputs);
  const again = askedAgain(inputs, {
    conversationId,
    model: model || undefined,
    stopped: signal.aborted || undefined,
    // An answer that tells what tools have done stays in the chat.
    replacesTurns: staysInPlace && names.length === 0 ? turnIdsOf(exchange) : undefined,
    ...(!staysInPlace && { route, from: placeKey(route) }),
  });
  const kept = await keepAsBranch(ctx, history.conversation, exchange, "Before retry");
  return {
    say: `Answering again${model && ` with ${model}`}. The earlier exchange is kept in “${kept.title}”.${aboutTools(names)}`,
    changes: [
      ...(staysInPlace ? [] : await removeUnfinished(ctx, history, exchange)),
      ...kept.changes,
      ...(await rewind(ctx, history.conversation, exchange)),
      ...(await enqueueFirst(ctx, conversationId, again, input)),
    ],
  };
}

export const retryCommand: Command = {
  name: "retry",
  argument: "[model]",
  description: "Answer the last message again",
  async run(ctx, action, model) {
    const current = currentConversation(await bindingFor(ctx, action)).model;
    const refusal = model && (await whyNotModel(ctx, action.asked, model, current));
    if (refusal) return { say: refusal };
    const standard = settingsOf(ctx.config(), action.asked.assistant).model;
    return request(ctx, "retry", action, isDefaultModel(model) ? standard : model);
  },
  runQueued(ctx, queued) {
    const { editedLinkId } = queued.input;
    return editedLinkId ? answerEdit(ctx, queued, editedLinkId) : retry(ctx, queued);
  },
};

export const undoCommand: Command = {
  name: "undo",
  description: "Take the last exchange out of this conversation",
  run: (ctx, action) => request(ctx, "undo", action),
  async runQueued(ctx, { input, history }) {
    const exchange = exchangeFor(ctx, "undo", history, input.route);
    if (typeof exchange === "string") return { say: exchange };
    const { names } = await toolUse(ctx, exchange);
    const kept = await keepAsBranch(ctx, history.conversation, exchange, "Before undo");
    const unfinished = await removeUnfinished(ctx, history, exchange);
    return {
      say: `Took the last exchange out. It is kept in “${kept.title}”.${aboutTools(names)}`,
      changes: [
        ...unfinished,
        ...kept.changes,
        ...(await rewind(ctx, history.conversation, exchange)),
      ],
    };
  },
};
