import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { zeroPage } from "../../packages/store/test/pages.ts";
import { call, HOUR, inAnHour, saying, scene } from "../forks/support.ts";
import { paragraph, turnsOf } from "../recovery/support.ts";
import { gate } from "../support/setup.ts";
import { canFillDisk, fillDisk, lockDatabase } from "../support/store-faults.ts";
import { healthOf, startAgain, startSite } from "../web/gateway.ts";

describe.each([
  ["a full disk", fillDisk, /Make room on its disk/, canFillDisk],
  ["another program's lock", lockDatabase, /locked by another program/, true],
])("under %s", (_, beginOutage, cause, isPossible) => {
  test.runIf(isPossible)(
    "a part, a reply and a download are each kept, and health says so",
    async () => {
      const site = await startSite({ apps: ["telegram"] });
      const { world } = site;
      const { telegram } = world.apps;
      const allowFrom = [2, 3].map((user) => telegram.user(user));
      await world.reconfigure({ channels: { telegram: { allowFrom, streaming: false } } });
      const [long, slow, withFile] = [1, 2, 3].map((user) => world.direct("telegram", user));

      const { hold, release } = gate();
      world.model.script({ text: "The paid reply", hold });
      await slow.say("Take your time");
      await world.model.until(() => turnsOf(world).length === 1);
      // A second download would stall for good.
      telegram.stallDownloads();
      const file = { name: "a.txt", mediaType: "text/plain", bytes: Buffer.from("quince") };
      await withFile.say("Read this", { files: [file] });
      await expect.poll(() => telegram.stalledDownloads(), { timeout: 30_000 }).toBe(1);

      // The first part's send waits out a rate limit, and by then its receipt cannot be stored.
      const parts = ["One", "Two", "Three"].map(paragraph);
      world.model.script(parts.join("\n\n"));
      telegram.failNext({ kind: "rate-limit", retryAfterMs: 1000 });
      const sends = () => telegram.calls.filter(({ method }) => method === "sendMessage");
      await long.say("At length");
      await telegram.until(() => sends().length > 0);
      const endOutage = beginOutage(world);
      release();
      telegram.resumeDownloads();
      await long.next("One");
      await expect
        .poll(() => healthOf(site), { timeout: 20_000 })
        .toMatchObject({
          status: 503,
          failing: [{ part: "store", reason: expect.stringMatching(cause) }],
          store_up: 0,
        });

      endOutage();
      await Promise.all([
        long.next("Three"),
        slow.next("The paid reply"),
        withFile.next("You said"),
      ]);
      expect((await long.settle()).map(({ text }) => text)).toEqual(parts);
      expect(turnsOf(world)).toHaveLength(3);
      expect(turnsOf(world).at(-1).text).toContain("quince");
      expect(await healthOf(site)).toMatchObject({ status: 200, store_up: 1 });
      await world.logged(({ msg }) => msg === "The database can be written again");
      const errors = world.logs.filter(({ level }) => level === "error");
      expect(errors.map(({ msg }) => msg)).toEqual([expect.stringMatching(cause)]);
    },
  );
});

test("a routine that falls due under a lock runs once when the lock ends", async () => {
  const routines = { briefing: { cron: inAnHour(), prompt: "Brief me", to: "sam" } };
  const { world, chat, clock, engine } = await scene({ config: { routines } });
  await engine.idle();
  const unlock = lockDatabase(world);
  clock.advance(HOUR);
  for (let tick = 0; tick < 10; tick++) await new Promise(setImmediate);
  expect(turnsOf(world)).toEqual([]);
  unlock();
  await chat.next("Brief me");
  await engine.idle();
  expect(saying(chat, "Brief me")).toHaveLength(1);
});

test("a zeroed page is mended in the search index, and names the backup elsewhere", async () => {
  const site = await startSite({ apps: ["telegram"] });
  const { world } = site;
  const chat = world.direct("telegram");
  async function restartWithout(table) {
    await chat.settle();
    await world.stop();
    zeroPage(join(world.dataDir, "forkline.db"), table);
    await startAgain(site);
  }
  await chat.ask("my word is quince");
  await chat.ask("!new", /new/i);
  expect(await world.cli("backup", "monday.db")).toMatchObject({ status: 0 });

  await restartWithout("words_data");
  world.model.script(call("search_history", { query: "quince" }));
  await chat.ask("Which word?", /You said: .*my word is quince/s);
  await world.logged(({ msg }) => msg === "The search index was damaged, and is rebuilt");
  expect(await healthOf(site)).toMatchObject({ status: 200 });

  await restartWithout("parts");
  const { msg } = await world.logged(({ problem }) => problem === "damaged");
  expect(msg).toContain(`Restore the backup ${join(world.dir, "monday.db")}`);
  expect(await healthOf(site)).toMatchObject({ status: 503, store_up: 0 });
  expect(await (await fetch(`${site.url}/healthz`)).json()).toEqual({ status: "degraded" });

  // The gateway reads the profiles as it starts.
  await world.stop();
  zeroPage(join(world.dataDir, "forkline.db"), "profiles");
  const from = world.logs.length;
  world.launch();
  await world.logged(({ msg }) => msg === "Forkline is running", from);
  expect(await healthOf(site)).toMatchObject({ status: 503, store_up: 0 });
  expect(await world.stop()).toBe(0);
});
