/** Reading the store: `conversations`, `export` and `backup`. */
import { resolve } from "node:path";
import {
  type Conversation,
  labelOfPerson,
  layOutTree,
  personOfScope,
  type StoreReader,
  stateOf,
  titleOf,
  toJsonLines,
  toMarkdown,
} from "@forkline/core";
import { describeUrl, Redactor } from "@forkline/gateway";
import { type Command, Option } from "commander";
import { configOf, JSON_OPTION, print, withStore } from "../context.ts";
import { withSqlite } from "../database.ts";
import { Refusal } from "../failure.ts";

function describe(conversation: Conversation): string {
  const { kind, scope, origin } = conversation;
  const facts = [kind, stateOf(conversation), origin ? undefined : scope].filter(Boolean);
  return `${titleOf(conversation)} (${facts.join(", ")})`;
}

/** A stored scope holds a person's id, which outlives a rename. People know each other by name. */
async function withNamesInScopes(store: StoreReader): Promise<Conversation[]> {
  const named = (await store.find("conversations", {})).map(async (conversation) => {
    const id = personOfScope(conversation.scope);
    if (id === undefined) return conversation;
    const label = await labelOfPerson({ store }, id);
    return { ...conversation, scope: conversation.scope.slice(0, -id.length) + label };
  });
  return Promise.all(named);
}

async function conversations(_options: unknown, command: Command): Promise<void> {
  const config = await configOf(command);
  const redactor = new Redactor(config.secrets);
  const stored = (await withStore(config, withNamesInScopes)) ?? [];
  // A title can be made of words that someone pasted into a chat.
  const all = stored.map((one) => ({ ...one, title: one.title && redactor.redact(one.title) }));
  const rows = layOutTree(all, ({ kind }) => kind !== "worker");
  const data = rows.map(({ conversation }) => {
    const { id, title, kind, scope, origin, at, activeAt } = conversation;
    return { id, title, kind, state: stateOf(conversation), scope, origin, at, activeAt };
  });
  const lines = rows.map(
    ({ conversation, prefix }) => `${conversation.id}  ${prefix}${describe(conversation)}`,
  );
  print(command, data, lines.length > 0 ? lines : ["There are no conversations yet."]);
}

async function exportOne(
  id: string,
  options: { format: string; json?: boolean },
  command: Command,
): Promise<void> {
  const config = await configOf(command);
  const write = options.format === "md" && !options.json ? toMarkdown : toJsonLines;
  const text = await withStore(config, async (store) => {
    const conversation = await store.get("conversations", id);
    const entries = conversation?.head ? await store.path(conversation.head, "whole") : [];
    return conversation && write(conversation, entries);
  });
  if (!text) throw new Refusal(`There is no conversation ${id}. See: forkline conversations`);
  // Someone may have pasted a token into a chat.
  process.stdout.write(new Redactor(config.secrets).redact(text, { knownOnly: true }));
}

async function backup(typed: string, _options: unknown, command: Command): Promise<void> {
  const config = await configOf(command);
  const file = resolve(typed);
  if (config.database) {
    throw new Refusal(
      `The data is in ${describeUrl(config.database.url)}. Back it up with PostgreSQL's own tool: pg_dump --format=custom --schema=forkline --file=<file> <database.url>`,
    );
  }
  const done = await withSqlite(config.dataDir, (store) => {
    store.backup(file);
    return true;
  });
  if (!done)
    throw new Refusal(`There is no database in ${config.dataDir} yet. Check --config and dataDir.`);
  print(command, { file }, [
    `Wrote ${file}. To restore it, stop the gateway and copy it to forkline.db in an empty dataDir.`,
  ]);
}

export function addData(program: Command): void {
  program
    .command("conversations")
    .description("show all conversations as a tree")
    .option(...JSON_OPTION)
    .action(conversations);
  program
    .command("export <id>")
    .description("print one conversation, with what it inherited")
    .addOption(new Option("--format <format>").choices(["jsonl", "md"]).default("jsonl"))
    .option("--json", "the same as --format jsonl")
    .action(exportOne);
  program
    .command("backup <file>")
    .description("write a consistent copy of the database")
    .option(...JSON_OPTION)
    .action(backup);
}
