import { expect, test } from "vitest";
import { call, HOUR, lastTurn, scene, seenFor } from "../forks/support.ts";
import { textFile, traces } from "./support.ts";

test("retention erases unused conversations, except what a fork in use has of them", async () => {
  const { world, chat, engine, model, pass, store } = await scene({ config: { retention: "10h" } });
  model.respondWith(({ purpose }) => (purpose === "title" ? "Title" : undefined));
  const [kim, group] = [world.direct("telegram", 2), world.group("telegram")];
  await kim.ask("zqunused", "You said", textFile("zqfile"));
  model.script(call("notes", { action: "add", text: "xjnote" }), "Noted");
  await kim.ask("Note it", "Noted");
  await group.ask("zqgroup");
  await group.say("zqheard", { mention: false });

  await chat.ask("xjshared", "You said", textFile("xjfile"));
  // The title is written after the answer.
  await engine.idle();
  await chat.ask("/branch Living", "Living");
  await chat.ask("/back", "Title");
  await chat.ask("zqlater", "You said", textFile("zqlaterfile"));
  await pass(6 * HOUR);
  await chat.ask("/switch Living", "Living");
  await chat.ask("xjrecent");
  await pass(3 * HOUR);
  expect(await store.count("conversations", {})).toBe(4);

  await pass(2 * HOUR);
  expect(await store.count("conversations", {})).toBe(2);
  const words = ["zqunused", "zqfile", "zqgroup", "zqheard", "zqlater"];
  expect(traces(world.dataDir, ...words)).toEqual([]);
  expect(await seenFor(world, chat, "Go on")).toMatch(/xjshared.*xjrecent/s);
  expect(JSON.stringify(lastTurn(world).body)).toContain('"data":"xjfile');
  expect(await seenFor(world, kim, "Afresh")).toContain("xjnote");
  await chat.ask("/branches", "Living");
  await chat.ask("/back", /Untitled/);
  expect(await seenFor(world, chat, "In the parent")).toContain("xjshared");
  await seenFor(world, group, "In the group");
  expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);
});
