import type { Redaction } from "@forkline/core";
import type { Logger } from "@forkline/sdk";
import { Redactor } from "@forkline/sdk";
import { plainCopy, stackChain } from "./log/fields.ts";
import { LOG_LEVELS, type LogFormat, type LogLevel } from "./log/levels.ts";
import { loggerOf } from "./log/logger.ts";
import { prettyLine } from "./log/pretty.ts";

export type { LogFormat, LogLevel };

export interface LogOptions {
  level: LogLevel;
  format: LogFormat;
  secrets: string[];
  /** Given one finished entry at a time. Default: standard error. */
  destination?: { write(line: string): unknown };
}

export interface Log extends Logger {
  addSecrets(values: string[]): void;
  /** Removes secrets from text that goes somewhere other than the log. */
  redact(text: string, how?: Redaction): string;
}

/** The keys of the entry itself. A field with such a name gets a `_` in front. */
const OWN_KEYS = ["level", "time", "msg"];

/** A log that no secret gets into, whatever fields it is given. */
export function createLog({ level, format, secrets, destination }: LogOptions): Log {
  const redactor = new Redactor(secrets);
  const redact = (text: string, how?: Redaction): string => redactor.redact(text, how);
  // Unlike a write to the stream, `console.error` survives a closed pipe and a full disk.
  const sink = destination ?? { write: (line: string) => console.error(line.slice(0, -1)) };

  function fieldsOf(fields: Record<string, unknown>): object {
    try {
      const entries = Object.entries(fields).map(([key, value]) => [
        OWN_KEYS.includes(key) ? `_${key}` : key,
        value,
      ]);
      if (level === "debug" && fields.error instanceof Error) {
        entries.push(["stack", stackChain(fields.error)]);
      }
      return plainCopy(Object.fromEntries(entries), redact) as object;
    } catch {
      return { fields: "[unreadable]" };
    }
  }

  return {
    ...loggerOf((name, fields, message) => {
      if (LOG_LEVELS.indexOf(name) < LOG_LEVELS.indexOf(level)) return;
      const time = new Date().toISOString();
      const entry = { level: name, time, ...fieldsOf(fields), msg: redact(String(message)) };
      sink.write(`${format === "pretty" ? prettyLine(entry) : JSON.stringify(entry)}\n`);
    }),
    addSecrets: (values) => redactor.add(values),
    redact,
  };
}
