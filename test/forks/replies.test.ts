/** What a job gets along with the words that start or resume it. */
import { expect, test } from "vitest";
import { call, finishedJob, lastTurn, scene } from "./support.ts";

const ping = (message) => call("ping_user", { message, buttons: ["Yes", "No"] });

test.each(["telegram", "slack"])(
  "on %s a press says which of two pings it answers",
  async (app) => {
    const { world, chat, model, engine } = await scene({ apps: [app] });
    model.script(ping("Pay the rent?"), ping("Delete the backups?"), "Done");
    const first = await chat.ask("!bg watch", "Pay the rent?");
    await engine.idle();
    await chat.press(first, "Yes");
    await chat.next("You said");
    expect(lastTurn(world).lastText).toBe("> Pay the rent?\n\nYes");
  },
);

test("a piece that is picked from a job's message is quoted", async () => {
  const { world, chat, engine } = await scene();
  const job = await finishedJob(world, chat, "Dentist at 9. Lunch at 12.");
  await engine.idle();
  const common = {
    date: Math.floor(Date.now() / 1000),
    chat: { id: Number(chat.from), type: "private" },
  };
  world.apps.telegram.inject({
    message: {
      ...common,
      message_id: 900,
      from: { id: Number(chat.from), is_bot: false, first_name: "Sam" },
      text: "cancel it",
      reply_to_message: { ...common, message_id: Number(job.id), text: job.text },
      quote: { text: "Lunch at 12.", position: 14, is_manual: true },
    },
  });
  await chat.next("cancel it");
  expect(lastTurn(world).lastText).toBe("> Lunch at 12.\n\ncancel it");
});

test("a label as the caption of a file keeps the file", async () => {
  const { world, chat, model, engine } = await scene();
  model.script(ping("Have you the receipt?"), "Done");
  const { id: replyTo } = await chat.ask("!bg watch", "receipt");
  await engine.idle();
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: Buffer.from("mark-file") }];
  await chat.ask("Yes", "You said", { replyTo, files });
  expect(lastTurn(world).text).toContain("mark-file");
});

test("/bg in a group sees the talk before it", async () => {
  const { world } = await scene();
  const group = world.group("telegram");
  await group.as(2).say("mark-talk", { mention: false });
  await finishedJob(world, group, "Job done");
  expect(lastTurn(world).text).toContain("mark-talk");
});
