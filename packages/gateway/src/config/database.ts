/** The `database` section, which moves the data from SQLite to PostgreSQL. */
import { unescape as unescapeQuery } from "node:querystring";
import type { PostgresOptions } from "@forkline/store";
import * as z from "zod/mini";
import { duration } from "./quantities.ts";
import { section } from "./shapes.ts";
import { readExact, scalar } from "./values.ts";

const DEFAULT_TAKEOVER_MS = 20_000;
const SHORTEST_TAKEOVER_MS = 2000;

/** A URL for a Unix socket may have a user and no host, which only the driver's parser accepts. */
const parse = (text: string): URL | null => URL.parse(text.replace("@/", "@localhost/"));

/** What is wrong with a database's URL. The answer never quotes it, since it holds a password. */
export function flawOfDatabaseUrl(text: string): string | undefined {
  if (!/^postgres(ql)?:\/\//.test(text)) {
    return "must be a URL such as postgres://user:password@host:5432/database.";
  }
  const url = parse(text);
  if (
    url &&
    !url.hash &&
    !url.pathname.includes("@") &&
    (url.username || !/^\?[^=]*@/.test(url.search))
  ) {
    return undefined;
  }
  return "is not a valid URL. In its password, write / as %2F, ? as %3F and # as %23.";
}

/** The URL, and its password as it is written and as it is sent. */
export function databaseSecrets(text: unknown): string[] {
  if (typeof text !== "string") return [];
  const { password = "", searchParams } = parse(text) ?? {};
  return [text, password, unescapeQuery(password), searchParams?.get("password") ?? ""];
}

const url = scalar(
  { description: "A PostgreSQL database. Default: SQLite in dataDir." },
  (typed, refuse) => {
    const text = readExact(typed);
    const flaw = flawOfDatabaseUrl(text);
    return flaw ? refuse(flaw) : text;
  },
);

export const databaseSchema = section({
  url,
  takeoverAfter: duration("How long a frozen gateway keeps its work. Default: 20s.", 1).check(
    z.refine((ms) => ms >= SHORTEST_TAKEOVER_MS, "must be at least 2s."),
  ),
});

export function assembleDatabase(
  written: z.output<typeof databaseSchema> | undefined,
): PostgresOptions | undefined {
  if (!written?.url) return undefined;
  return { url: written.url, takeoverMs: written.takeoverAfter ?? DEFAULT_TAKEOVER_MS };
}
