import { expect, test } from "vitest";
import { CARD, call, HOUR, inAnHour, lastTurn, results, scene, seenFor } from "../forks/support.ts";

const NOBODY = { sam: undefined, kim: undefined };

test("a person keeps all that is theirs when they are listed under people, and when renamed", async () => {
  const config = { people: NOBODY, channels: { telegram: { allowFrom: ["1001"] } } };
  const { world, chat, model, engine, pass } = await scene({ config });
  const routine = { action: "add", prompt: "Water the plants", cron: inAnHour() };
  model.script(
    call("notes", { action: "add", text: "Likes quince" }),
    call("schedule", routine),
    "Set",
  );
  await chat.ask("mark-first", "Set");
  await chat.ask("!new", "Started");
  await chat.ask("mark-second");

  let before = "nobody";
  for (const name of ["sam", "Samuel"]) {
    await chat.ask("!fork", CARD);
    await chat.ask(`mark-fork-${name}`);
    await engine.idle();
    await world.reconfigure({
      people: { [before]: undefined, [name]: { identities: ["telegram:1001"] } },
    });
    await expect.poll(() => engine.core.store.get("profiles", name)).toBeDefined();
    before = name;

    await chat.ask("!save", "It is now the main conversation");
    expect(await seenFor(world, chat, `as ${name}`)).toMatch(
      new RegExp(`quince.*mark-second.*mark-fork-${name}`, "s"),
    );
    await chat.ask("!jobs", "Water the plants");
    model.script(call("search_history", { query: "mark-first" }), "Searched");
    await chat.ask("look", "Searched");
    expect(results(world).at(-1).text).toContain("mark-first");
  }
  await pass(HOUR);
  await chat.next(/You said: Water the plants/);
});

test("someone who takes a former name, or only some of its identities, gets nothing of it", async () => {
  const { world, chat, model, engine } = await scene({ apps: ["telegram", "slack"] });
  await chat.ask("mark-secret");
  await engine.idle();
  const [telegram, slack] = [`telegram:${chat.from}`, `slack:${world.direct("slack").from}`];
  const change = async (people, name) => {
    await world.reconfigure({ people });
    await expect
      .poll(async () => (await engine.core.store.get("profiles", name))?.identities)
      .toEqual(people[name].identities);
  };

  await change({ sam: undefined, half: { identities: [telegram] } }, "half");
  expect(await seenFor(world, chat, "as half")).not.toContain("mark-secret");

  await change({ half: undefined, whole: { identities: [telegram, slack] } }, "whole");
  await change({ sam: { identities: ["telegram:1003"] } }, "sam");
  model.script(call("search_history", { query: "secret" }), "Searched");
  await world.direct("telegram", 3).ask("look", "Searched");
  expect(lastTurn(world).raw).not.toContain("mark-secret");
});
