/** Each kind of fork once, through the built command and on the real clock. */
import { describe, expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { CARD, call, lastTurn, OFFER, saying, seenFor, summariseByMarks } from "./support.ts";

describe.each(APPS)("on %s", (app) => {
  async function start(config = {}) {
    const world = await startWorld({ apps: [app], config });
    summariseByMarks(world.model);
    return { world, model: world.model, chat: world.direct(app) };
  }

  test("branches are made, named, listed, switched to and left", async () => {
    const { world, chat } = await start();
    const first = await chat.ask("mark-one");
    while (!(await chat.ask("!status", "Now:")).text.includes("A short title"));
    await chat.ask("mark-two");
    await chat.ask("!branch Trip", "“Trip (Branch)”", { replyTo: first.id });
    expect(await seenFor(world, chat, "mark-three")).toMatch(/^(?!.*mark-two).*mark-one/s);
    await chat.ask("!rename Rome", "Renamed");
    await chat.ask("!back", "Back in “A short title”");
    await chat.ask("call this thread Home", "Renamed to “Home”");
    await chat.ask("!branches", /1\. Home +← here\s+└─ 2\. Rome/);
    await chat.ask("!switch Roma", /No conversation has that name.*Rome/s);
    await chat.ask("!switch Rome", "Now in “Rome”");
    expect(await seenFor(world, chat, "again")).toContain("mark-three");

    const old = await world.thread(app);
    await old.ask("mark-shared");
    const { place } = await old.ask("!branch", "Branched");
    expect([undefined, old.place.threadId]).not.toContain(place.threadId);
    expect(await seenFor(world, old.at(place), "there")).toContain("mark-shared");
  });

  test("the model enters and leaves a fork, and one from /fork is saved", async () => {
    const { world, model, chat } = await start();
    model.script(call("enter_fork", { topic: "Aside" }), "Opening it");
    await chat.ask("A detour, please", CARD);
    model.script(call("exit_fork", { action: "report", summary: "Rome it is" }), "Goodbye");
    await chat.ask("mark-aside", "Reported");

    await chat.ask("!fork", CARD);
    await chat.ask("mark-kept");
    await chat.ask("!save", "Saved");
    const home = await seenFor(world, chat, "home");
    expect(home).toMatch(/Rome it is.*mark-kept/s);
    expect(home).not.toContain("mark-aside");
  });

  test("an idle fork closes by itself", async () => {
    const { chat } = await start({ forks: { idleTimeout: "1s" } });
    await chat.say("!fork");
    await chat.driver.until(() => saying(chat, "closed after").length > 0);
    await chat.ask("!status", "Conversation:");
  });

  test("a reminder pings, and its button resumes it", async () => {
    const { world, model, chat } = await start();
    model.respondWith(({ lastText }) => {
      const at = new Date(Date.now() + 3000).toJSON();
      if (lastText === "Remind me") return call("schedule", { action: "add", prompt: "Tea", at });
      if (lastText === "Tea") return call("ping_user", { message: "Now?", buttons: ["Yes"] });
    });
    await chat.ask("Remind me", "Scheduled");
    await chat.press(await chat.next("Now?"), "Yes");
    await chat.next(/You said: .*Yes/s);
    expect(lastTurn(world).text).toMatch(/Tea.*Sent\./s);
    await chat.next(CARD);
  });

  test("a reply past the window is answered at home, with its quote", async () => {
    const { world, chat } = await start({ forks: { replyWindow: "1ms" } });
    const job = await chat.ask("!bg mark-job", "You said: mark-job");
    expect(await seenFor(world, chat, "why", { replyTo: job.id })).toContain(
      "> You said: mark-job",
    );
    expect(saying(chat, CARD)).toEqual([]);
  });

  test("a split is offered, comes unasked after eight yeses, and can be undone", async () => {
    const { world, model, chat } = await start();
    await chat.ask("mark-old");
    for (let yeses = 0; yeses < 8; yeses++) {
      model.script(call("offer_split"));
      await chat.press(await chat.ask(`Subject ${yeses}`, OFFER), "New thread");
      await chat.next(`You said: Subject ${yeses}`);
      expect(lastTurn(world).body.messages).toHaveLength(1);
    }
    model.script(call("offer_split"), "Answered there", "Answered here");
    await chat.ask("mark-pivot", "Answered there");
    await chat.press(saying(chat, "Continuing").at(-1), "Undo");
    await chat.next("Answered here");
    expect(lastTurn(world).text).toMatch(/Subject 7.*mark-pivot/s);
  });
});
