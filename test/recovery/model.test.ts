import { expect, test } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { gate, openWorld } from "../support/setup.ts";
import { textsOf, turnsOf } from "./support.ts";

/** Each wait for a retry passes at once. */
async function start(config = {}) {
  const world = await openWorld({ config });
  const { clock, store } = await startInProcess(world);
  const hurry = setInterval(() => clock.advance(500), 10);
  const { onClose } = world;
  world.onClose = () => {
    clearInterval(hurry);
    return onClose();
  };
  return { world, store, chat: world.direct("telegram") };
}

test("a 429, a 529 and a 500 are tried again, and the person sees only the answer", async () => {
  const { world, chat } = await start();
  world.model.script({ status: 429, retryAfter: 2 }, { status: 529 }, { status: 500 });
  await chat.ask("ping");
  expect(textsOf(await chat.settle())).toEqual(["You said: ping"]);
  expect(turnsOf(world)).toHaveLength(4);
});

test.each(["end", "reset", "error"] as const)(
  "a stream that is cut (%s) is repeated over the same preview",
  async (cutBy) => {
    const { world, chat } = await start();
    const { hold, release } = gate();
    const deltas = ["Half an answer ", "that ", "never ends"];
    world.model.script({ deltas, hold, holdAfter: 1, cutAfter: 2, cutBy }, "The whole answer.");
    const preview = await chat.ask("ping", "Half an");
    release();
    expect(await chat.settle()).toMatchObject([{ id: preview.id, text: "The whole answer." }]);
  },
);

test("an edit with no receipt is not taken for one that never happened", async () => {
  const { world, chat } = await start();
  const [more, cut, end] = [gate(), gate(), gate()];
  const opening = "The same start ";
  world.model.script(
    { deltas: [opening], hold: more.hold, holdAfter: 1, cutAfter: 1 },
    { deltas: ["Another start "], hold: cut.hold, holdAfter: 1, cutAfter: 1 },
    { deltas: [opening, "and end."], hold: end.hold, holdAfter: 1 },
  );
  const { text } = await chat.ask("ping", "The same");
  chat.driver.failNext(...Array(3).fill({ kind: "reset-after" }));
  more.release();
  await chat.driver.until(() => chat.messages()[0].text.startsWith("Another"));
  cut.release();
  await chat.driver.until(() => chat.messages()[0].text === text);
  end.release();
  expect(textsOf(await chat.settle())).toEqual(["The same start and end."]);
});

test.each([
  ["eight 529s", Array(8).fill({ status: 529 }), /try again in a while/],
  ["a 429 that asks for an hour", [{ status: 429, retryAfter: 3600 }], /try again in a while/],
  ["a refused key", [{ status: 401 }], /key/],
  ["a refusal", [{ stop: "refusal" }], /declined/],
  ["an empty answer", [{ text: "" }], /empty answer/],
])("%s gives one plain message, and the next turn works", async (_, replies, wording) => {
  const { world, chat } = await start();
  world.model.script(...replies);
  await chat.ask("ping", wording);
  expect(turnsOf(world)).toHaveLength(replies.length);
  await chat.ask("again", "You said: again");
  expect(await chat.settle()).toHaveLength(2);
});

test("model calls in flight are capped, and one person's many do not starve another's one", async () => {
  const { world, store } = await start({ limits: { modelCallsInFlight: 1 } });
  const { hold, release } = gate();
  world.model.script({ hold });
  const chats = [1, 1, 1, 1, 2].map((user) => world.group("telegram", user));
  for (const [index, chat] of chats.entries()) {
    await chat.say(`question ${index}`);
    await expect.poll(() => store.find("turns", {}), { timeout: 15_000 }).toHaveLength(index + 1);
  }
  await chats[4].ask("!status", "Now: answering");
  await world.model.until(() => turnsOf(world).length > 0);
  expect(turnsOf(world)).toHaveLength(1);
  release();
  for (const chat of chats) await chat.next("You said");
  expect(turnsOf(world).map(({ lastText }) => lastText.at(-1))).toEqual([..."01423"]);
});
