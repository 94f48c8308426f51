/** Kim's words start with "zq" and Sam's with "xj". */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { findPerson } from "@forkline/core";
import { expect, test } from "vitest";
import { call, lastTurn, OFFER, scene, seenFor } from "../forks/support.ts";
import { runCommand } from "../support/command.ts";
import { gate, openWorld, startWorld } from "../support/setup.ts";
import { repeatMarks, textFile, traces } from "./support.ts";

const WORDS = /zq[a-z]{4,}/;

test("erasing beside a running gateway leaves none of the words, and everyone else's talk", async () => {
  const world = await startWorld({
    config: {
      workers: { helper: { description: "Helps", instructions: "Help." } },
      channels: { telegram: { whileBusy: "queue" } },
    },
  });
  const { model } = world;
  repeatMarks(model);
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  const group = world.group("telegram");
  await sam.ask("xjprivate");

  await kim.ask("zqdirect", "You said", textFile("zqlarge", 20_000));
  model.script(
    call("notes", { action: "add", text: "zqnoted" }),
    call("schedule", { action: "add", prompt: "zqremind", cron: "0 8 1 1 *" }),
    call("helper", { input: "zqworker" }),
    "Worked",
    call("search_history", { query: "zqdirect" }),
    "Done",
  );
  await kim.ask("Do those", "Done");
  await kim.ask("/branch zqbranch", "zqbranch");
  model.script(call("offer_split"));
  await kim.ask("zqpivot", OFFER);

  await group.as(2).ask(`zqopener ${"and so on ".repeat(100)}`, "zqopener", textFile("zqshared"));
  const overheard = await group.as(2).say("zqheard", { mention: false, ...textFile("zqposted") });
  model.script("Seen");
  await group.ask("xjquestion", "Seen", { replyTo: overheard });
  await group.as(2).say("a zqrepeated line", { mention: false });
  model.script(call("search_history", { query: "so on" }), "Kim wrote: a zqrepeated line.");
  await group.ask("xjsecond", "Kim wrote");
  await group.ask("/compact", "Compacted");
  await group.as(2).ask("/bg zqjob now", "You said");
  await group.as(2).say("zqlast", { mention: false });
  await group.settle();

  const { hold, release } = gate();
  model.script({ text: "zqunfinished", hold });
  await kim.say("zqrunning");
  await model.until(() => lastTurn(world).lastText.includes("zqrunning"));
  await kim.say("zqwaiting");
  await kim.ask("!status", "Now: ");
  const words = [...new Set(JSON.stringify(model.requests).match(new RegExp(WORDS, "g")))];
  words.push("zqlast", "zqwaiting", "zqbranch");
  expect(model.files).toHaveLength(1);

  const refused = await runCommand(["erase", "kim"], { dir: world.dir, input: "n\n" });
  expect(refused.stderr).toContain(
    "2 conversations, 5 messages in groups, 3 files, 1 note and 1 reminder",
  );
  expect(refused.status).toBe(1);
  expect(words.filter((word) => traces(world.dataDir, word).length === 0)).toEqual([]);

  const erased = await runCommand(["erase", `Telegram:${kim.from}`], {
    dir: world.dir,
    input: "y\n",
  });
  expect(erased).toMatchObject({ status: 0, stdout: expect.stringContaining("Erased kim") });
  release();
  expect(traces(world.dataDir, ...words)).toEqual([]);
  expect(model.files).toEqual([]);

  const inGroup = await seenFor(world, group, "Still there", { replyTo: overheard });
  expect(inGroup).toMatch(/xjquestion.*Seen.*xjsecond/s);
  expect(inGroup).not.toMatch(WORDS);
  model.script(call("search_history", { query: "xjprivate" }), "Found");
  await sam.ask("Look", "Found");
  expect(lastTurn(world).lastText).toContain("xjprivate");
  expect(await seenFor(world, kim, "Hello again")).not.toMatch(WORDS);
  expect(
    kim
      .messages()
      .map(({ text }) => text)
      .join(),
  ).not.toMatch(/Stopped|zqwaiting/);

  await kim.ask("zqsecond");
  model.script({ text: "Never", hold: gate().hold });
  await group.as(2).say("zqkilled");
  await model.until(() => lastTurn(world).lastText.includes("zqkilled"));
  await world.stop("SIGKILL");
  expect(await world.cli("erase", "kim", "--yes")).toMatchObject({ status: 0 });
  expect(traces(world.dataDir, "zqsecond", "zqkilled")).toEqual([]);
  await world.start();
  expect(await seenFor(world, group, "After the restart")).not.toMatch(WORDS);
  expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);

  const unknown = await world.cli("erase", "kin", "--yes");
  expect(unknown).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean "kim"?'),
  });
});

test("/erase asks first, and only the asker's answer counts", async () => {
  const { world, engine } = await scene();
  const [kim, group] = [world.direct("telegram", 2), world.group("telegram", 2)];
  await kim.ask("zqdirect");
  await kim.press(await kim.ask("/erase", "cannot be undone"), "Cancel");
  const question = await group.ask("/erase", "cannot be undone");
  await group.as(1).press(question, "Erase");
  await group.next("Only the person who asked");
  expect(await seenFor(world, kim, "Again")).toContain("zqdirect");

  await group.press(question, "Erase");
  await group.next("is erased");
  await engine.idle();
  expect(await seenFor(world, kim, "Afresh")).not.toContain("zqdirect");
  await group.ask("/retry", /./);
  expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);
  await world.onClose();
  expect(traces(world.dataDir, "zqdirect")).toEqual([]);
});

test("another person's running turn goes on, and its copy of the words goes when it ends", async () => {
  const { world, engine, model } = await scene();
  const group = world.group("telegram");
  await group.as(2).ask("my code is zqsecret");
  const { hold, release } = gate();
  model.script({ text: "Kim said: my code is zqsecret", hold });
  await group.say("What was it?");
  await model.until(() => lastTurn(world).lastText.includes("What was it?"));
  await engine.erase(await findPerson(engine.context, "kim"));
  release();
  await group.next("Kim said");
  await engine.idle();
  expect(await seenFor(world, group, "And now")).toContain("Kim said: (erased)");
  await world.onClose();
  expect(traces(world.dataDir, "zqsecret")).toEqual([]);
});

test("a database of format 1 is upgraded and erased, and the copy from before is named", async () => {
  const world = await openWorld();
  const fixture = new URL("../recovery/fixture/format-1.db.gz", import.meta.url);
  mkdirSync(world.dataDir);
  writeFileSync(join(world.dataDir, "forkline.db"), gunzipSync(readFileSync(fixture)));
  expect(traces(world.dataDir, "quince", "blue tent")).toHaveLength(2);
  const { stdout } = await world.cli("erase", "sam", "--yes");
  expect(stdout).toMatch(/format-1\.bak, the copy from before an upgrade/);
  expect(traces(world.dataDir, "quinc", "blue tent")).toEqual([]);
});

test("a group's notes from the person's turns go, and the others stay", async () => {
  const world = await startWorld();
  const group = world.group("telegram");
  for (const [user, text] of [
    [2, "Due in May, says zqnoted"],
    [1, "Bins go out on xjnoted"],
  ]) {
    world.model.script(call("notes", { action: "add", text }), "Noted");
    await group.as(user).ask("Note it", "Noted");
  }
  await group.settle();
  expect((await world.cli("erase", "kim", "--yes")).status).toBe(0);
  expect(traces(world.dataDir, "zqnoted")).toEqual([]);
  expect(await seenFor(world, group, "Go on")).toContain("1. Bins go out on xjnoted");
});
