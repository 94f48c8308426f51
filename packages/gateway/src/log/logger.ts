import type { Logger } from "@forkline/sdk";

type Write = (level: keyof Logger, fields: Record<string, unknown>, message: string) => void;

/** A logger whose every level goes to one function. */
export function loggerOf(write: Write): Logger {
  // A plugin in plain JavaScript may well call it with the message alone.
  const at =
    (level: keyof Logger): Logger[keyof Logger] =>
    (fields, message) =>
      typeof fields === "string" ? write(level, {}, fields) : write(level, fields, message);
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
