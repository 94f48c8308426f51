/** `/threading` shows a chat's reply mode, or sets it ahead of the config. */
import { mayDecide } from "../../access/identify.ts";
import { rememberPlace, replyModeAt } from "../../channels/places.ts";
import type { Command } from "../../kernel/command.ts";
import { emit } from "../../kernel/events.ts";
import type { Feature } from "../../kernel/feature.ts";
import { chatKey, outsideThread } from "../../records/route.ts";
import { isMode } from "../../reply-mode/mode.ts";

const MEANING = {
  off: "answers are not replies",
  first: "an answer starts as a reply",
  all: "every part of an answer is a reply",
};

const command: Command = {
  name: "threading",
  argument: "[off|first|all|default]",
  description: "Show or set how answers reply in this chat",
  async run(ctx, { asked }, argument) {
    const choice = argument.toLowerCase();
    if (!choice) {
      const { replyToMode, source } = await replyModeAt(ctx, asked);
      return { say: `Reply mode: ${replyToMode} (${MEANING[replyToMode]}). Set by: ${source}.` };
    }
    if (!isMode(choice) && choice !== "default") {
      return { say: "The reply mode is one of off, first, all and default." };
    }
    if (asked.place.chatType !== "direct" && !mayDecide(ctx.config(), asked.person)) {
      return { say: "Only an owner can change the reply mode of a group." };
    }
    const mode = isMode(choice) ? choice : undefined;
    return {
      changes: [
        rememberPlace(ctx, outsideThread(asked), { mode }),
        emit("replyModeChosen", { chatKey: chatKey(asked) }),
      ],
      say: mode
        ? `Reply mode: ${mode} (${MEANING[mode]}).`
        : "This chat follows the default reply mode again.",
    };
  },
};

export const replyModeCommand: Feature = { name: "reply-mode-command", commands: [command] };
