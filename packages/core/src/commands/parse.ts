export interface ParsedCommand {
  /** In lower case. */
  name: string;
  argument: string;
  /** It is written `/name@someone`. A plugin takes its own bot's name off, so this is another's. */
  foreign: boolean;
}

/** Reads `/name argument` or `!name argument`. Whether the name is known is the caller's question. */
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
