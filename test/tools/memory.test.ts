import { describe, expect, test } from "vitest";
import type { Chat } from "../support/chat.ts";
import { startWorld } from "../support/setup.ts";
import type { World } from "../support/world.ts";
import {
  call,
  directFromNow,
  lastResult,
  lastTurn,
  shareWorld,
  toolsIn,
  turns,
  worker,
} from "./support.ts";

describe("memory", () => {
  let world: World;
  let sam: Chat;
  let kim: Chat;
  shareWorld({ apps: ["telegram", "slack"] }, (opened) => {
    world = opened;
    [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  });

  async function use(chat, name, input) {
    world.model.script(call(name, input), "Used it");
    await chat.ask("Use it", "Used it");
    return lastResult(world);
  }
  const search = async (chat, query) => (await use(chat, "search_history", { query })).content;
  const shown = (words) => lastTurn(world).text.split(words).length - 1;

  test("a note follows its person into new conversations on any app, and nowhere else", async () => {
    await use(sam, "notes", { action: "add", text: "Allergic to kiwi" });
    await sam.say("!new");
    await sam.ask("A new start");
    expect([shown("Allergic to kiwi"), shown("Use it")]).toEqual([1, 0]);
    await directFromNow(world, "slack").ask("From Slack");
    expect(shown("Allergic to kiwi")).toBe(1);

    await kim.ask("From Kim");
    expect(shown("kiwi")).toBe(0);
    expect((await use(kim, "notes", { action: "list" })).content).toBe("There are no notes.");
    const group = world.group("telegram");
    expect((await use(group, "notes", { action: "list" })).content).toBe("There are no notes.");
    expect((await use(group, "notes", { action: "add", text: "x" })).content).toBe("1. x");
    expect(shown("kiwi")).toBe(0);
  });

  test("a note is removed by its number, and a bad one changes nothing", async () => {
    await use(kim, "notes", { action: "add", text: "Lives in Oslo" });
    await use(kim, "notes", { action: "add", text: "Has a dog" });
    for (const bad of [
      { action: "add" },
      { action: "add", text: "x".repeat(501) },
      { action: "remove", number: 3 },
      { action: "remove", number: -1 },
    ]) {
      expect((await use(kim, "notes", bad)).is_error).toBe(true);
    }
    const left = await use(kim, "notes", { action: "remove", number: 1 });
    expect(left.content).toBe("1. Has a dog");
    await kim.say("!new");
    await kim.ask("Hello again");
    expect([shown("Oslo"), shown("Has a dog")]).toEqual([0, 1]);
  });

  test("search_history finds a person's own conversations, and a group's own", async () => {
    const [group, other] = [world.group("telegram"), world.group("telegram")];
    await sam.ask("My bicycles are in Zürich");
    await kim.ask("My bicycle is in Lima");
    await group.ask("Our bicycle is in Accra");
    await other.ask("Our bicycle is in Hanoi");
    await sam.say("!new");
    const places = async (chat) => [
      ...new Set((await search(chat, "bicycle")).match(/Zürich|Lima|Accra|Hanoi/g)),
    ];
    expect(await places(sam)).toEqual(["Zürich"]);
    expect(await places(directFromNow(world, "slack"))).toEqual(["Zürich"]);
    expect(await places(kim)).toEqual(["Lima"]);
    expect(await places(group)).toEqual(["Accra"]);
    expect(await search(sam, "zurich BICYCLE")).toContain("My bicycles are in Zürich");
  });

  test("a discarded fork is not found", async () => {
    await sam.say("!fork");
    await sam.ask("The surprise is a trampoline");
    await sam.settle();
    await sam.say("!discard");
    expect(await search(sam, "trampoline")).toBe("Nothing was found.");
  });

  test.each(['") OR (text: "Lima', "NEAR(Lima Oslo)", "*", "", "-Lima\0"])(
    "the query %j is only words",
    async (query) => {
      expect(await search(sam, query)).toBe("Nothing was found.");
    },
  );
});

test("web search is off until it is asked for, and its sources are listed", async () => {
  const world = await startWorld({ config: { workers: worker("researcher", ["web_search"]) } });
  const sam = world.direct("telegram");
  world.model.script(call("researcher", { input: "Look it up" }));
  await sam.ask("hi", "Look it up");
  expect(turns(world).map((request) => toolsIn(request).includes("web_search"))).toEqual([
    false,
    true,
    false,
  ]);

  await world.reconfigure({ tools: { webSearch: true } });
  const search = { url: "https://example.org/tides", title: "Tide tables" };
  world.model.script({ search, stop: "pause_turn" }, { text: "High tide is at noon." });
  await sam.ask("When is high tide?", "High tide is at noon.");
  world.model.script({ search, text: "Low tide is at six." });
  await sam.ask("And low?", /Low tide is at six\.\s+Sources: Tide tables/);

  await world.reconfigure({ tools: { approval: { web_search: "deny" } } });
  world.model.script(call("researcher", { input: "Once more" }));
  await sam.ask("Thanks", "Once more");
  expect(turns(world).slice(-3).flatMap(toolsIn)).not.toContain("web_search");
});
