import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { databaseFile, SqliteStore } from "@forkline/store";
import { describe, expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../packages/store/src/migrations/index.ts";
import { openWorld } from "../support/setup.ts";
import { sql, turnsOf } from "./support.ts";

describe.each(MIGRATIONS.map((_, index) => index + 1))("a database of format %i", (format) => {
  /** It was recorded on Telegram. Slack's message ids cannot clash with those in it. */
  async function restore() {
    const world = await openWorld({ apps: ["slack"] });
    const packed = readFileSync(new URL(`fixture/format-${format}.db.gz`, import.meta.url));
    mkdirSync(world.dataDir);
    writeFileSync(databaseFile(world.dataDir), gunzipSync(packed));
    return world;
  }

  test("opens with every row, its job, its question and its search index", async () => {
    const world = await restore();
    const tables = sql(world, "SELECT name FROM pragma_table_list WHERE strict");
    const ids = () =>
      tables.map((table) =>
        sql(world, `SELECT ${table === "blobs" ? "hash" : "id"} FROM ${table} ORDER BY 1`),
      );
    const before = ids();
    const store = new SqliteStore(world.dataDir);
    onTestFinished(() => store.close());

    expect(store.check()).toEqual([]);
    expect(ids()).toEqual(before);
    expect(await store.find("conversations", { scope: "person:sam" })).toMatchObject([
      { kind: "home", title: "Home" },
      { kind: "branch", title: "Trip (Branch)" },
      { kind: "background", state: "done" },
    ]);
    const [question] = await store.find("questions", { state: "open" });
    expect(question.options).toEqual(expect.arrayContaining(["Yes", "No"]));
    expect(await store.find("grants", {})).toMatchObject([{ id: "telegram:1003" }]);
    expect(await store.search("person:sam", "lisbon", 5)).toHaveLength(2);
  });

  test("goes on with its history, its file, its pending update and its branch", async () => {
    const world = await restore();
    await world.start();
    const chat = world.direct("slack");
    await chat.ask("at home");
    expect(turnsOf(world)[0].text).toMatch(/blue tent.*quince.*ferry/s);
    expect(turnsOf(world)[0].text).not.toContain("Lisbon");
    await chat.ask("!switch Trip (Branch)", "Trip");
    await chat.ask("in the branch");
    expect(turnsOf(world)[1].text).toMatch(/quince.*Lisbon/s);
    expect(world.refused()).toEqual([]);
  });
});
