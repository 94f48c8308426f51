/** The commands that belong to no one feature. */
import { mayDecide } from "../access/identify.ts";
import { contextTokens, thresholdFor } from "../compaction/measure.ts";
import { titleOf } from "../conversations/create.ts";
import { History } from "../conversations/history.ts";
import { type Command, commandsOf, type Feature } from "../feature.ts";
import { update } from "../ports/store.ts";
import { chatKey } from "../records/route.ts";
import { currentAt, seatFor } from "../routing/seat.ts";
import { count } from "../support/words.ts";
import { modeAt } from "../threading/route.ts";

const help: Command = {
  name: "help",
  description: "List the commands",
  async run(core) {
    const lines = commandsOf(core).map(
      ({ name, argument, description }) =>
        `/${name}${argument ? ` ${argument}` : ""}: ${description}`,
    );
    return { say: [...lines, "", "Each works with ! in place of / too."].join("\n") };
  },
};

const status: Command = {
  name: "status",
  description: "Show this conversation, its model and its size",
  async run(core, act) {
    const seat = await seatFor(core, act);
    const conversation = currentAt(seat);
    const { id: conversationId, model = core.config().model.id } = conversation;
    const { entries } = await History.of(core, conversation);
    const { replyToMode, source } = await modeAt(core, act.asked);
    const running = (await core.store.find("turns", { conversationId })).length > 0;
    const waiting = (await core.store.find("queue", { conversationId })).length;
    const lines = [
      `${conversation.fork ? "Fork" : "Conversation"}: ${titleOf(conversation)}`,
      `Model: ${core.model.standIn ?? model}`,
      `Context: about ${count(contextTokens(entries))} tokens; compacts at ${count(await thresholdFor(core, model))}`,
      `Reply mode: ${replyToMode} (${source})`,
      `Now: ${running ? "answering" : "idle"}${waiting > 0 ? `, with ${waiting} waiting` : ""}`,
    ];
    return { say: lines.join("\n") };
  },
};

const stop: Command = {
  name: "stop",
  description: "Stop the answer that is being written",
  async run(core, act) {
    // The turn itself says that it has stopped, after what it had written.
    if (core.stopTurn(currentAt(await seatFor(core, act)).id)) return {};
    // Else the person may mean an answer in a thread of this chat, or a job that they started.
    const theirs = (await core.store.find("turns", {})).filter(
      ({ route }) =>
        chatKey(route) === chatKey(act.asked) && route.person.id === act.route.person.id,
    );
    const stopped = theirs.filter((turn) => core.stopTurn(turn.conversationId));
    return stopped.length > 0 ? {} : { say: "Nothing is running here." };
  },
};

const model: Command = {
  name: "model",
  argument: "[id]",
  description: "Show or set this conversation's model",
  async run(core, act, id) {
    const seat = await seatFor(core, act);
    const conversation = currentAt(seat);
    const standard = core.config().model.id;
    if (!id) return { say: `Model: ${core.model.standIn ?? conversation.model ?? standard}.` };
    if (act.asked.place.chatType !== "direct" && !mayDecide(core.config(), act.route.person)) {
      return { say: "Only an owner can change the model of a group." };
    }
    if (!/^[\w.:/@[\]-]{1,200}$/.test(id)) {
      return {
        say: `That is no model id. One looks like ${standard}; "default" goes back to that.`,
      };
    }
    const chosen = id.toLowerCase() === "default" ? undefined : id;
    if (chosen && (await core.model.lacks?.(chosen))) {
      return {
        say: `There is no model named ${chosen}. This conversation still uses ${conversation.model ?? standard}.`,
      };
    }
    return {
      changes: [...seat.changes, update("conversations", conversation.id, { model: chosen })],
      say: `This conversation now uses ${chosen ?? standard}.`,
    };
  },
};

export const basics: Feature = { commands: [help, status, stop, model] };
