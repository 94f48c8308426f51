import { expect, it } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { gate, openWorld } from "../support/setup.ts";

const file = (words: string) => ({
  files: [{ name: "plan.txt", mediaType: "text/plain", bytes: Buffer.from(words) }],
});

async function start() {
  const world = await openWorld({ apps: ["telegram"] });
  await startInProcess(world);
  const lastTurn = () => world.model.requests.findLast(({ purpose }) => purpose === "turn").text;
  return { model: world.model, chat: world.direct("telegram"), lastTurn };
}

it("answers a command's files in the conversation that it moves to, or says that it left them out", async () => {
  const { model, chat, lastTurn } = await start();
  await chat.ask("first words");
  for (const [command, words, keepsHistory, leave] of [
    ["/fork Check this", "for the fork", true, ["/discard", "Discarded"]],
    ["/branch", "for the branch", true, ["/back", "Back in"]],
    ["/new", "for the new one", false, ["/back", "Back in"]],
  ]) {
    model.script(`I read it ${words}.`);
    await chat.ask(command, `I read it ${words}.`, file(`secret ${words}`));
    expect(lastTurn()).toContain(`secret ${words}`);
    expect(lastTurn().includes("first words")).toBe(keepsHistory);
    await chat.ask(...leave);
  }
  await chat.ask("/status", "I left out “plan.txt”: it came with /status", file("secret"));
  await chat.ask("at home");
  expect(lastTurn()).not.toContain("secret");
});

it("takes a reply to the notice of /bg to its job, also while that runs", async () => {
  const { model, chat, lastTurn } = await start();
  const { hold, release } = gate();
  model.script({ deltas: ["Three routes."], hold }, "The second one.");
  const started = await chat.ask("/bg compare routes", "Started in the background");
  await chat.say("Which is cheapest?", { replyTo: started.id });
  release();
  await chat.next("The second one.");
  expect(lastTurn()).toMatch(/compare routes.*Three routes.*Which is cheapest/s);
});
