/** The commands that belong to no other feature: `/help`, `/status`, `/stop`, `/model` and `/start`. */
import { commandHints } from "../../channels/accounts.ts";
import type { Command } from "../../kernel/command.ts";
import { commandsOf, type Feature } from "../../kernel/feature.ts";
import { describeModel, modelCommand } from "./model.ts";
import { startCommand } from "./start.ts";
import { statusCommand } from "./status.ts";
import { stopCommand } from "./stop.ts";

const helpCommand: Command = {
  name: "help",
  description: "List the commands",
  async run(ctx, { asked }) {
    const hint = commandHints(ctx, asked);
    const lines = commandsOf(ctx).map(
      ({ name, argument, description }) =>
        `${hint(name)}${argument ? ` ${argument}` : ""}: ${description}`,
    );
    const alternative = hint("") === "/" ? ["", "Each works with ! in place of / too."] : [];
    return { say: [...lines, ...alternative].join("\n") };
  },
};

export const basics: Feature = {
  name: "basics",
  commands: [helpCommand, statusCommand, stopCommand, modelCommand, startCommand],
  effects: { describeModel },
};
