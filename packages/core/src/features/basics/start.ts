import { settingsOf } from "../../access/assistants.ts";
import { commandHints } from "../../channels/accounts.ts";
import type { Command } from "../../kernel/command.ts";

/** Some apps send `/start` when a person first opens the chat. */
export const startCommand: Command = {
  name: "start",
  description: "Show a short welcome",
  // A link to the bot can add one word. More than that is a request, as in "!start the timer".
  accepts: (argument) => !/\s/.test(argument),
  async run(ctx, { asked }) {
    const { name } = settingsOf(ctx.config(), asked.assistant);
    const help = commandHints(ctx, asked)("help");
    return {
      say: `Hello, I am ${name}. Write to me as you would to anyone. ${help} lists my commands.`,
    };
  },
};
