/** Finds the command in a message. */

import type { Command } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import { commandNamed, commandsOf } from "../../kernel/feature.ts";

export interface ParsedCommand {
  /** In lower case. */
  name: string;
  argument: string;
  /** True for `/name@someone`. A plugin takes its own bot's name off, so this is for another bot. */
  foreign: boolean;
}

/** Reads `/name argument` or `!name argument`, whether or not there is such a command. */
export function parseCommand(text: string): ParsedCommand | undefined {
  const trimmed = text.trim();
  const match = /^(?:\/(\w+)(@\w+)?|!(\w+))(?=\s|$)/.exec(trimmed);
  if (!match) return undefined;
  return {
    name: (match[1] ?? match[3] ?? "").toLowerCase(),
    argument: trimmed.slice(match[0].length).trim(),
    foreign: match[2] !== undefined,
  };
}

/** The known command that a message gives, by its name or in plain words. */
export function commandIn(
  ctx: Pick<Context, "features">,
  text: string,
): { command: Command; argument: string } | undefined {
  const parsed = parseCommand(text);
  const named = parsed && commandNamed(ctx, parsed.name);
  if (named && named.accepts?.(parsed.argument) !== false)
    return { command: named, argument: parsed.argument };
  for (const command of commandsOf(ctx)) {
    const argument = command.inWords?.(text);
    if (argument !== undefined) return { command, argument };
  }
  return undefined;
}
