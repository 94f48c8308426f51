import { mayDecide } from "../access/identify.ts";
import type { Feature } from "../feature.ts";
import { outsideThread } from "../records/route.ts";
import { rememberPlace } from "../routing/places.ts";
import { isMode } from "./mode.ts";
import { modeAt } from "./route.ts";

const MEANING = {
  off: "answers are not replies",
  first: "an answer starts as a reply",
  all: "every part of an answer is a reply",
};

export const threading: Feature = {
  commands: [
    {
      name: "threading",
      argument: "[off|first|all|default]",
      description: "Show or set how answers reply in this chat",
      async run(core, { asked, route }, argument) {
        const choice = argument.toLowerCase();
        if (!choice) {
          const { replyToMode, source } = await modeAt(core, asked);
          return {
            say: `Reply mode: ${replyToMode} (${MEANING[replyToMode]}). Set by: ${source}.`,
          };
        }
        if (!isMode(choice) && choice !== "default") {
          return { say: "The reply mode is one of off, first, all and default." };
        }
        if (asked.place.chatType !== "direct" && !mayDecide(core.config(), route.person)) {
          return { say: "Only an owner can change the reply mode of a group." };
        }
        const mode = isMode(choice) ? choice : undefined;
        return {
          changes: [rememberPlace(core, outsideThread(asked), { mode })],
          say: mode
            ? `Reply mode: ${mode} (${MEANING[mode]}).`
            : "This chat follows the default reply mode again.",
        };
      },
    },
  ],
};
