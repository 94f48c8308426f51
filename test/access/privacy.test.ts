import { expect, test } from "vitest";
import { CARD, call, lastTurn, scene, seenFor } from "../forks/support.ts";
import { startInProcess } from "../support/in-process.ts";

test("a private Discord thread is not listed, searched or branched into its channel", async () => {
  const { world, model } = await scene({ apps: ["discord"] });
  const { discord } = world.apps;
  const kim = world.group("discord", 2);
  const { id } = discord.world.addRoom({ type: 12, name: "hr", parentId: kim.place.chatId });
  const sam = kim.as(1).at({ ...kim.place, threadId: id });
  await sam.ask("layoffs mark-secret");
  await sam.ask("!rename Layoffs", "Renamed");
  await sam.ask("!branch", "Branched");
  await sam.ask("!fork", CARD);
  expect(discord.threads()).toHaveLength(1);

  expect((await kim.ask("!branches", "here")).text).not.toContain("Layoffs");
  await kim.ask("!switch Layoffs", "No conversation has that name");
  model.script(call("search_history", { query: "layoffs" }), "Searched");
  await kim.ask("search", "Searched");
  expect(lastTurn(world).raw).not.toContain("mark-secret");
});

test("/threading in a private Discord thread does not mark its channel as private", async () => {
  const { world, store } = await scene({ apps: ["discord"] });
  const group = world.group("discord");
  const { id } = world.apps.discord.world.addRoom({ type: 12, parentId: group.place.chatId });
  await group.at({ ...group.place, threadId: id }).ask("!threading all", "Reply mode: all");
  const { address } = (await store.find("places", {})).find(({ mode }) => mode === "all");
  expect(address.place).toEqual(group.place);
});

test.each(["topic", "fork"])(
  "an identity that passes to another person leaves its %s behind",
  async (kind) => {
    const options = { apps: ["telegram", "slack"], telegram: { privateTopics: true } };
    const { world, chat, engine } = await scene(options);
    const slack = world.direct("slack");
    await slack.ask("mark-secret");
    const here = kind === "topic" ? chat.at(await world.apps.telegram.thread(chat.place)) : chat;
    const told = await (kind === "topic"
      ? here.ask("!switch 1", "Now in")
      : here.ask("!fork", CARD));
    await engine.idle();
    await world.onClose();

    const kim = { identities: [`telegram:${chat.from}`] };
    world.configure({ people: { sam: { identities: [`slack:${slack.from}`] }, kim } });
    await startInProcess(world);
    expect(await seenFor(world, here, "who am I")).not.toContain("mark-secret");
    if (kind === "topic") return;
    await here.press(told, "Save");
    await here.next("no longer active");
  },
);

test("a Discord channel is still no direct chat after a slash command's ephemeral answer", async () => {
  const { world, chat } = await scene({ apps: ["discord"] });
  const { discord } = world.apps;
  await chat.ask("mark-secret");
  const group = world.group("discord");
  await discord.command(group.place, group.from, "status");
  await group.next("Now:");
  await discord.until(() => discord.calls.some(({ path }) => path.endsWith("/callback")));
  expect(await seenFor(world, group, "lunch?")).not.toContain("mark-secret");
});
