import { expect, test } from "vitest";
import {
  CARD,
  call,
  HOUR,
  inAnHour,
  lastTurn,
  OFFER,
  results,
  scene,
  seenFor,
} from "../forks/support.ts";

const NOBODY = { sam: undefined, kim: undefined };

/** Saves `people`, and waits until the store has followed. */
async function list({ world, store }, people) {
  await world.reconfigure({ people });
  for (const [name, person] of Object.entries(people).filter(([, each]) => each)) {
    await expect
      .poll(async () => (await store.find("profiles", { name }))[0]?.identities)
      .toEqual(person.identities);
  }
}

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
    await expect.poll(() => engine.context.store.find("profiles", { name })).toHaveLength(1);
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
  const here = await scene({ apps: ["telegram", "slack"] });
  const { world, chat, model, engine } = here;
  await chat.ask("mark-secret");
  await engine.idle();
  const [telegram, slack] = [`telegram:${chat.from}`, `slack:${world.direct("slack").from}`];

  await list(here, { sam: undefined, half: { identities: [telegram] } });
  expect(await seenFor(world, chat, "as half")).not.toContain("mark-secret");

  await list(here, { half: undefined, whole: { identities: [telegram, slack] } });
  await list(here, { sam: { identities: ["telegram:1003"] } });
  model.script(call("search_history", { query: "secret" }), "Searched");
  await world.direct("telegram", 3).ask("look", "Searched");
  expect(lastTurn(world).raw).not.toContain("mark-secret");
});

const has = (...ids) => ({ identities: ids.map((id) => `telegram:${id}`) });

test.each([
  ["a name is reused at once", { samuel: has(1001), sam: has(1003) }, ["sam", "kim", ""]],
  ["two names are swapped", { sam: has(1002), kim: has(1001) }, ["sam", "kim"]],
  ["one joins another", { sam: undefined, kim: has(1001, 1002) }, ["kim", "kim"]],
])("each account sees the right history when %s", async (_, people, expected) => {
  const here = await scene();
  const { world, engine } = here;
  await world.direct("telegram", 1).ask("mark-sam");
  await world.direct("telegram", 2).ask("mark-kim");
  await engine.idle();
  await list(here, people);
  for (const [index, name] of expected.entries()) {
    const seen = await seenFor(world, world.direct("telegram", index + 1), `now ${index}`);
    expect([...new Set(seen.match(/(?<=mark-)\w+/g))].join()).toBe(name);
  }
});

test("a routine stays with its person when the chat where they asked passes to another", async () => {
  const here = await scene({ apps: ["telegram", "slack"] });
  const { world, chat, model, engine, pass } = here;
  const slack = world.direct("slack");
  model.script(call("schedule", { action: "add", prompt: "mark-pills", cron: inAnHour() }), "Set");
  await chat.ask("Remind me", "Set");
  await engine.idle();
  await list(here, { sam: { identities: [`slack:${slack.from}`] }, kim: has(1001) });
  await pass(HOUR);
  await slack.next("mark-pills");
  await chat.ask("!jobs", "No jobs");
});

test("an offer to split that waits across a rename moves the renamed person", async () => {
  const here = await scene();
  const { world, chat, model, engine } = here;
  await chat.ask("mark-old");
  model.script(call("offer_split"));
  const offer = await chat.ask("mark-pivot", OFFER);
  await engine.idle();
  await list(here, { sam: undefined, samuel: has(1001) });
  await chat.press(offer, "New thread");
  await chat.next("You said: mark-pivot");
  expect((await seenFor(world, chat, "next")).match(/mark-\w+/g)).not.toContain("mark-old");
});

test("an identity that leaves a listed person does not take along the history that began under it", async () => {
  const config = { people: NOBODY, channels: { telegram: { allowFrom: ["1001"] } } };
  const here = await scene({ config });
  const { world, chat, engine } = here;
  await chat.ask("mark-secret");
  await engine.idle();
  await list(here, { sam: has(1001) });
  await list(here, { sam: has(1002) });
  expect(await seenFor(world, chat, "as nobody")).not.toContain("mark-secret");
  expect(await seenFor(world, world.direct("telegram", 2), "as sam")).toContain("mark-secret");
});

test("listing an identity under a known person brings its conversations, notes and reminders", async () => {
  const config = { people: { kim: undefined }, channels: { telegram: { allowFrom: ["1002"] } } };
  const here = await scene({ config });
  const { world, chat, model, engine } = here;
  const other = world.direct("telegram", 2);
  model.script(call("notes", { action: "add", text: "Likes figs" }), "Noted");
  await chat.ask("mark-home", "Noted");
  const routine = { action: "add", prompt: "Water the plants", cron: inAnHour() };
  model.script(
    call("notes", { action: "add", text: "Likes quince" }),
    call("schedule", routine),
    "Set",
  );
  await other.ask("mark-other", "Set");
  await other.ask("!rename Other", "Renamed");
  await engine.idle();

  await list(here, { sam: has(1001, 1002) });
  expect(await seenFor(world, other, "joined")).toMatch(/mark-home.*figs.*quince/s);
  await chat.ask("!jobs", "Water the plants");
  model.script(call("search_history", { query: "mark-other" }), "Searched");
  await chat.ask("look", "Searched");
  expect(results(world).at(-1).text).toContain("mark-other");
  await chat.ask("!switch Other", "Now in “Other”");
});
