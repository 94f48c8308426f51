/** How cost grows with a history, a store and an answer. */
import { setTimeout as sleep } from "node:timers/promises";
import { type EntryBody, insert, put, type StoreChange } from "@forkline/core";
import { databaseFile, SqliteStore } from "@forkline/store";
import Database from "better-sqlite3";
import { cpuMs, median } from "./probe.ts";
import { type Rig, type Row, withRig } from "./rig.ts";

/** Writes a person's home conversation straight into the store, with a link for each entry. */
async function seed(store: SqliteStore, person: string, entries: number): Promise<void> {
  const at = Date.now();
  const scope = `person:${person}`;
  const head = `${person}.${entries - 1}`;
  const changes: StoreChange[] = [
    insert("conversations", {
      id: person,
      scope,
      kind: "home",
      title: person,
      at,
      activeAt: at,
      head,
      settled: head,
    }),
    put("bindings", { id: scope, home: person, trail: [] }),
  ];
  for (let depth = 0; depth < entries; depth++) {
    const id = `${person}.${depth}`;
    const text = `Message ${depth} of ${person}, about as long as one that a person types.`;
    const body: EntryBody =
      depth % 2 === 0
        ? { kind: "user", speaker: person, text, blocks: [{ type: "text", text }] }
        : { kind: "assistant", text, calls: [], stop: "end" };
    const parentId = depth > 0 ? `${person}.${depth - 1}` : undefined;
    changes.push(
      insert("entries", { ...body, id, parentId, depth, conversationId: person, turnId: id, at }),
      insert("links", {
        id,
        messageId: id,
        placeKey: person,
        text,
        at,
        fromSelf: depth % 2 === 1,
        entryId: id,
      }),
    );
  }
  await store.commit(changes, { repeatable: true });
}

async function startSeeded(rig: Rig, people: string[], entries: number): Promise<void> {
  const store = new SqliteStore(rig.world.dataDir);
  for (const person of people) await seed(store, person, entries);
  store.close();
  await rig.world.start();
}

function countRows(rig: Rig): number {
  const db = new Database(databaseFile(rig.world.dataDir), { readonly: true });
  const tables = db
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'words%'")
    .pluck()
    .all();
  const counts = tables.map((table) =>
    Number(db.prepare(`SELECT count(*) FROM ${table}`).pluck().get()),
  );
  db.close();
  return counts.reduce((sum, count) => sum + count, 0);
}

async function series(
  length: number,
  measure: (index: number) => Promise<number>,
): Promise<number> {
  const values: number[] = [];
  for (let index = 0; index < length; index++) {
    values.push(await measure(index));
    await sleep(50);
  }
  return median(values);
}

const BRANCHES = 30;

/** One chat sends all the commands, so its pacing is off. */
const branching = (entries: number): Promise<{ ms: number; rows: number }> =>
  withRig({ paced: false }, async (rig) => {
    await startSeeded(rig, ["sam"], entries);
    await rig.ask(1, "/branch", "Branched");
    await sleep(200);
    const before = countRows(rig);
    const ms = await series(BRANCHES, () => rig.ask(1, "/branch", "Branched"));
    return { ms, rows: (countRows(rig) - before) / BRANCHES };
  });

export async function branchCost(): Promise<Row[]> {
  const small = await branching(100);
  const large = await branching(100_000);
  return [
    {
      what: "/branch on 100,000 entries, against 100",
      unit: "ms",
      value: large.ms,
      base: small.ms,
      goal: 2,
    },
    {
      what: "rows stored by that /branch",
      unit: "rows",
      value: large.rows,
      base: small.rows,
      goal: 1,
    },
  ];
}

const turnAmong = (conversations: number): Promise<number> =>
  withRig({}, async (rig) => {
    await startSeeded(
      rig,
      Array.from({ length: conversations }, (_, index) => `person-${index}`),
      1000,
    );
    return series(200, (index) => rig.ask(100 + index));
  });

export async function storeCost(): Promise<Row[]> {
  const what = "a turn among 1,000,000 stored messages, against none";
  return [{ what, unit: "ms", base: await turnAmong(0), value: await turnAmong(1000), goal: 1.5 }];
}

const SECTION = `## A heading

A paragraph with **bold text**, a [link](https://example.org/page) and \`inline code\`, which goes on for long enough to read like an answer that someone asked for.

- one item of a list
- another, with *emphasis*

\`\`\`js
const total = items.filter((item) => item.size < 10).length;
\`\`\`

`;

export const streamCost = (): Promise<Row[]> =>
  withRig({}, async (rig) => {
    await rig.world.start();
    let user = 100;
    const cpuFor = async (characters: number): Promise<number> => {
      const text = `${SECTION.repeat(Math.round(characters / SECTION.length))}THE END`;
      rig.world.model.script({ deltas: text.match(/.{1,20}/gs) ?? [] });
      const before = cpuMs(rig.pid);
      await rig.ask(user++, "Write", "THE END");
      await sleep(200);
      return cpuMs(rig.pid) - before;
    };
    await series(5, () => cpuFor(10_000));
    const value = await series(3, () => cpuFor(100_000));
    const base = await series(9, () => cpuFor(10_000));
    return [
      {
        what: "CPU for a streamed 100,000 characters, against 10,000",
        unit: "ms",
        value,
        base,
        goal: 12,
      },
    ];
  });
