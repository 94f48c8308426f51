import { expect, test } from "vitest";
import { gate, QUEUEING } from "../support/setup.ts";
import { CARD, call, OFFER, saying, scene, turns } from "./support.ts";

test("what one person sends during a turn is answered together, in reply to the newest", async () => {
  const { world, model } = await scene({ config: QUEUEING });
  const sam = world.group("telegram");
  const { hold, release } = gate();
  model.script({ text: "slow answer", hold });
  await sam.say("first");
  await model.until(() => turns(world).length === 1);
  await sam.say("sam-one");
  const kims = await sam.as(2).say("kim-one");
  const newest = await sam.say("sam-two");
  await sam.ask("!status", "3 waiting");
  release();
  expect((await sam.next("You said: sam-two")).replyToId).toBe(newest);
  expect((await sam.next("You said: kim-one")).replyToId).toBe(kims);
  expect(turns(world)).toHaveLength(3);
  expect(turns(world)[1].text.match(/\w+-(one|two)/g)).toEqual(["sam-one", "sam-two"]);
});

test("a waiting message stays in its conversation when a fork opens", async () => {
  const { world, chat, model } = await scene({ config: QUEUEING });
  const { hold, release } = gate();
  model.script({ text: "slow answer", hold });
  await chat.say("first");
  await model.until(() => turns(world).length === 1);
  await chat.say("waiting");
  await chat.ask("!fork", CARD);
  release();
  await chat.next("You said: waiting");
  expect(turns(world).at(-1).text).toContain("slow answer");
  await chat.ask("!save", "has moved on");
});

test("Stay here with a message waiting gives one answer to both", async () => {
  const { world, chat, model, engine } = await scene();
  await chat.ask(`old subject ${"and so on ".repeat(20)}`, "old subject");
  model.script(call("offer_split"));
  const offer = await chat.ask("the pivot", OFFER);
  const { hold, release } = gate();
  model.respondWith(({ purpose }) => (purpose === "summary" ? { hold } : undefined));
  await chat.ask("!compact", "Compacting");
  await chat.say("waiting");
  await chat.press(offer, "Stay here");
  await chat.ask("!status", "2 waiting");
  release();
  await chat.next("You said: waiting");
  await engine.idle();
  expect(turns(world)).toHaveLength(3);
  expect(turns(world)[2].text).toMatch(/the pivot[\s\S]*chose to stay[\s\S]*waiting/);
});

test("in a group, !fork counts only where a message would be answered", async () => {
  const { world } = await scene();
  const group = world.group("telegram");
  await group.say("!fork", { mention: false });
  await group.settle();
  expect(saying(group, CARD)).toEqual([]);
});
