/** How cost grows with a history, a store and an answer. */
import { setTimeout as sleep } from "node:timers/promises";
import { type EntryBody, insert, put, type StoreChange } from "@forkline/core";
import { databaseFile, SqliteStore } from "@forkline/store";
import Database from "better-sqlite3";
import { mixedMarkdown } from "./answers.ts";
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

const JOB_RUNS = 35_000;
const MOVES = { "/branch": "Branched", "/branches": "here", "/switch 1": "Now in" };

/** The median time of each of `MOVES`, for a person whose routine has run this often. */
const moving = (runs: number): Promise<number[]> =>
  withRig({ paced: false }, async (rig) => {
    const store = new SqliteStore(rig.world.dataDir);
    await seed(store, "sam", 100);
    const at = Date.now();
    const jobs = Array.from({ length: runs }, (_, run) =>
      insert("conversations", {
        id: `run-${run}`,
        scope: "person:sam",
        kind: "background",
        state: "done",
        title: "briefing",
        at,
        activeAt: at,
        origin: { conversationId: "sam" },
        job: { parentId: "sam", quiet: false, requested: false, pinged: [], reported: true },
      }),
    );
    await store.commit(jobs, { repeatable: true });
    store.close();
    await rig.world.start();
    const times: number[] = [];
    for (const [command, answer] of Object.entries(MOVES)) {
      times.push(await series(BRANCHES, () => rig.ask(1, command, answer)));
    }
    return times;
  });

export async function afterJobRuns(): Promise<Row[]> {
  const [none, many] = [await moving(0), await moving(JOB_RUNS)];
  return Object.keys(MOVES).map((command, index) => ({
    what: `${command} after 35,000 job runs, against none`,
    unit: "ms",
    value: many[index] ?? Number.NaN,
    base: none[index],
    goal: 1.5,
  }));
}

/** A question and its echo come to about 200 tokens, by the emulator's count. */
const QUESTION = "Some words of a question, about as many as a person would type. ".repeat(5);

/** Builds the long conversation turn by turn, and then measures the two kinds in alternation. */
export const historyCost = (): Promise<Row[]> =>
  withRig({ paced: false }, async (rig) => {
    await rig.world.start();
    const cpuFor = async (user: number, turn: number): Promise<number> => {
      const before = cpuMs(rig.pid);
      await rig.ask(user, `${QUESTION}${turn}?`, `${turn}?`);
      await sleep(turn < 500 ? 0 : 100);
      return cpuMs(rig.pid) - before;
    };
    for (let turn = 0; turn < 500; turn++) await cpuFor(1, turn);
    // A conversation's first turn also writes its title.
    for (let user = 100; user < 130; user++) await cpuFor(user, 0);
    const [long, fresh]: [number[], number[]] = [[], []];
    for (let round = 0; round < 30; round++) {
      long.push(await cpuFor(1, 500 + round));
      fresh.push(await cpuFor(100 + round, 500 + round));
    }
    const what = "CPU for a turn after 500 turns and 100,000 tokens, against after one";
    return [{ what, unit: "ms", value: median(long), base: median(fresh), goal: 1.5 }];
  });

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

export const streamCost = (): Promise<Row[]> =>
  withRig({}, async (rig) => {
    await rig.world.start();
    let user = 100;
    const cpuFor = async (characters: number): Promise<number> => {
      const text = `${mixedMarkdown(characters)}THE END`;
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
