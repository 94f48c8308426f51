import { expect, test } from "vitest";
import { closed, turns } from "../tools/support.ts";
import { order, startHousehold } from "./support.ts";

const pay = (sum) => order("pay", { sum });
const timesPaid = (world, sum) =>
  turns(world).filter(({ lastText }) => lastText === `paid ${sum}`).length;

/** Sam is the owner. Kim's calls on Telegram are for Lee, who is on Discord, and Max. */
const withApprovers = ({ apps }) => ({
  people: {
    lee: { identities: [`discord:${apps.discord.user(3)}`] },
    max: { identities: ["telegram:1004"] },
  },
  channels: { telegram: { approvers: ["lee", "max"] } },
});

test("each approver gets the question, it survives a restart, and the first answer counts", async () => {
  const { world, restart, idle } = await startHousehold(["telegram", "discord"], withApprovers);
  const kim = world.direct("telegram", 2);
  const [lee, max] = [world.direct("discord", 3), world.direct("telegram", 4)];
  const waiting = await kim.ask(pay(1), "This waits for approval by lee or max.");
  const copy = /^Run pay\?.*"sum": 1.*kim asked Forkline for this, in the telegram direct chat\./s;
  const [toLee, toMax] = [await lee.next(copy), await max.next(copy)];

  await restart();
  await idle();
  await Promise.all([lee.press(toLee, "Allow"), max.press(toMax, "Allow")]);
  await kim.next("You said: paid 1");
  const [verdict] = /Allowed by (lee|max)$/.exec(await closed(lee, toLee));
  expect(await closed(max, toMax)).toContain(verdict);
  await (verdict.endsWith("lee") ? max : lee).next("no longer active");
  await idle();
  expect(kim.messages().find(({ id }) => id === waiting.id).text).toContain(verdict);
  expect(timesPaid(world, 1)).toBe(1);
  expect(lee.messages().filter(({ text }) => text.includes("Run"))).toHaveLength(1);
  expect(world.direct("telegram").messages()).toEqual([]);

  for (const [sum, word, result] of [
    [2, "Yes", "paid 2"],
    [3, "ok.", "paid 3"],
    [4, "no", "Denied: the approver said no"],
  ]) {
    await kim.say(pay(sum));
    await max.next(`"sum": ${sum}`);
    await idle();
    await max.say(word);
    await kim.next(`You said: ${result}`);
  }

  await kim.say(pay(5));
  const withdrawn = await max.next('"sum": 5');
  await kim.ask("yes", "You said: yes");
  expect(await closed(max, withdrawn)).toContain("Not run, since a new message came.");
  expect(timesPaid(world, 5)).toBe(0);
});

test("in a group talk denies nothing, and only who is an approver now can answer", async () => {
  const { world, tell, configure } = await startHousehold(["telegram", "discord"], withApprovers);
  const group = world.group("telegram", 2);
  const [max, lee] = [world.direct("telegram", 4), world.direct("discord", 3)];
  const question = await group.ask(pay(1), "This waits for approval by lee or max.");
  const toMax = await max.next(
    "kim asked Forkline for this, in the telegram group “Group 1” chat.",
  );
  await tell(group, "is anyone there?");
  await tell(max, "an approver's own talk");
  await group.as(1).press(question, "Allow");
  await group.next("Only lee or max can answer that.");

  await configure({ channels: { telegram: { approvers: ["sam", "lee"] } } });
  await max.press(toMax, "Allow");
  await max.next("Only sam or lee can answer that.");
  expect(timesPaid(world, 1)).toBe(0);
  await group.as(1).say("yes", { mention: false, replyTo: question.id });
  await group.next("is anyone there?");
  expect(await closed(lee, await lee.next("Run pay?"))).toContain("Allowed by sam");
  expect(turns(world).at(-1).text).toContain("paid 1");
});

test("the policy in force when the call would run counts, also after a restart", async () => {
  const { world, configure, restart, gateway } = await startHousehold(["telegram"]);
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  const asked = async (sum) => {
    await configure({ tools: { approval: { pay: "ask" } } });
    await kim.say(pay(sum));
    return sam.next(`"sum": ${sum}`);
  };
  const first = await asked(1);
  await configure({ tools: { approval: { pay: "allow" } } });
  await kim.next("You said: paid 1");
  expect(await closed(sam, first)).toContain("Allowed by a change of the config");

  const second = await asked(2);
  await restart(async () => world.configure({ tools: { approval: { pay: "deny" } } }));
  await kim.next("Denied: the config does not allow");
  expect(await closed(sam, second)).toContain("the config no longer allows it");

  const third = await asked(3);
  gateway().clock.advance(10 * 60_000);
  await kim.next("nobody answered within 10 minutes");
  expect(await closed(sam, third)).toContain("Nobody answered in time.");

  await configure({ people: { sam: { identities: ["slack:U1"] } } });
  await kim.ask(pay(4), "I can reach no direct chat of sam");
  await configure({ channels: { telegram: { approvers: [] } } });
  await kim.ask(pay(5), "the config names no approver for this chat");
  expect([2, 3, 4, 5].map((sum) => timesPaid(world, sum))).toEqual([0, 0, 0, 0]);
});
