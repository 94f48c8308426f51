import { describe, expect, onTestFinished, test } from "vitest";
import { startTelegram } from "../../plugins/telegram/test/emulator.ts";
import { Chat } from "../support/chat.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import {
  blocksIn,
  call,
  closed,
  directFromNow,
  events,
  lastResult,
  lastTurn,
  shareWorld,
  withModule,
} from "./support.ts";

const stamps = (world, label) => events(world).filter((line) => line === `stamp ${label}`).length;

/** Has the model call `stamp`, and gives the question. */
function asked(world, chat, label) {
  world.model.script(call("stamp", { label }));
  return chat.ask("Do it", new RegExp(`^Run .*stamp.*"${label}"`, "s"));
}

describe.each(APPS)("on %s", (app) => {
  let world: World;
  shareWorld({ apps: [app], config: withModule() }, (opened) => {
    world = opened;
  });

  test("a question shows the tool and its arguments, and Allow runs it once", async () => {
    const sam = directFromNow(world, app);
    const question = await asked(world, sam, "once");
    expect(question.buttons).toEqual(["Allow", "Always", "Deny"]);
    expect(stamps(world, "once")).toBe(0);
    // The second press is on its way before the buttons are gone.
    await Promise.all([sam.press(question, "Allow"), sam.press(question, "Allow")]);
    await sam.next("You said: Stamped once");
    await sam.next("no longer active");
    expect(await closed(sam, question)).toMatch(/^Run .*"once".*Allowed by \S/s);
    expect(stamps(world, "once")).toBe(1);

    const again = await asked(world, sam, "once");
    await sam.press(again, "Deny");
    await sam.next("Denied: the approver said no");
    expect(await closed(sam, again)).toContain("Denied by");
    expect(lastResult(world).is_error).toBe(true);
    expect(stamps(world, "once")).toBe(1);
  });

  test("Always covers those arguments, in any order, in that conversation only", async () => {
    const sam = directFromNow(world, app);
    world.model.script(call("stamp", { label: "always", copies: 1 }));
    await sam.press(await sam.ask("Do it", /^Run .*"always"/s), "Always");
    await sam.next("Stamped always");
    world.model.script(call("stamp", { copies: 1, label: "always" }));
    await sam.ask("Again", "Stamped always");
    expect(stamps(world, "always")).toBe(2);

    await sam.press(await asked(world, sam, "always"), "Deny");
    await sam.next("Denied");
    const group = world.group(app);
    world.model.script(call("stamp", { label: "always", copies: 1 }));
    await group.press(await group.ask("Do it", /^Run /), "Deny");
    await group.next("Denied");
    expect(stamps(world, "always")).toBe(2);
  });

  test("a typed label answers, as the newest message or as a reply", async () => {
    const sam = directFromNow(world, app);
    await asked(world, sam, "typed");
    await sam.ask("allow", "Stamped typed");

    const question = await asked(world, sam, "replied");
    await sam.ask("!usage", "Today:");
    await sam.ask("Deny.", "Denied: the approver said no", { replyTo: question.id });
    expect(stamps(world, "replied")).toBe(0);
  });

  test("in a group only an owner answers, whoever asked", async () => {
    const group = world.group(app, 2);
    const question = await asked(world, group, "group");
    const kim = group.at(question.place);
    await kim.ask("Allow", "Only an owner can answer that");
    await kim.as(3).press(question, "Allow");
    await kim.press(question, "Allow");
    await kim.next("Only an owner can answer that");
    expect(stamps(world, "group")).toBe(0);
    await kim.as(1).press(question, "Allow");
    await kim.next("Stamped group");
  });

  test("from a DM with no owner in it, the question goes to the owner's DM", async () => {
    const [sam, kim] = [directFromNow(world, app), directFromNow(world, app, 2)];
    const waiting = await asked(world, kim, "kim");
    expect(kim.read(waiting)).toContain("This waits for approval by sam.");
    const copy = await sam.next(`kim asked Forkline for this, in the ${app} direct chat.`);
    expect(kim.messages().filter(({ buttons }) => buttons?.length)).toEqual([]);
    expect(stamps(world, "kim")).toBe(0);
    await sam.press(copy, "Allow");
    await kim.next("Stamped kim");
    expect(await closed(sam, copy)).toContain("Allowed by sam");
    expect(stamps(world, "kim")).toBe(1);
  });

  test("a new message from the asker denies the waiting call and those behind it", async () => {
    const sam = directFromNow(world, app);
    const calls = ["first", "second"].map((label) => ({ name: "stamp", input: { label } }));
    world.model.script({ calls });
    const question = await sam.ask("Do both", /^Run .*"first"/s);
    await sam.say("Never mind");
    await sam.next("You said: Never mind");
    const denials = blocksIn(lastTurn(world), "tool_result").slice(-2);
    expect(denials.map(({ content }) => JSON.stringify(content))).toEqual(
      calls.map(() => expect.stringContaining("Denied: the person sent a new message")),
    );
    expect(await closed(sam, question)).toContain("Not run, since a new message came.");
    expect(stamps(world, "first") + stamps(world, "second")).toBe(0);
  });

  test("another person's message leaves the call waiting", async () => {
    const sam = await world.thread(app);
    const question = await asked(world, sam, "patient");
    await sam.as(2).say("What is this about?");
    await sam.ask("!status", "with 1 waiting");
    await sam.press(question, "Allow");
    await sam.next("Stamped patient");
    await sam.next("What is this about?");
  });

  test("/stop closes the question", async () => {
    const sam = directFromNow(world, app);
    const question = await asked(world, sam, "stopped");
    await sam.ask("!stop", "Stopped");
    await closed(sam, question);
    await sam.ask("Allow", "You said: Allow");
    expect(stamps(world, "stopped")).toBe(0);
  });

  test("a background job is denied what would ask", async () => {
    world.model.script(call("stamp", { label: "job" }));
    await directFromNow(world, app).ask("!bg Do it", "a background job has nobody to ask");
    expect(stamps(world, "job")).toBe(0);
  });
});

test("with no owner in the config, the asker answers, if they are allowed by name", async () => {
  const config = {
    people: { sam: { owner: false } },
    channels: { telegram: { dmPolicy: "open" } },
  };
  const world = await startWorld({ config: withModule(config) });
  const kim = world.group("telegram", 2);
  const question = await asked(world, kim, "mine");
  await kim.as(1).press(question, "Allow");
  await kim.next("Only the person who asked");
  await kim.press(question, "Allow");
  await kim.next("Stamped mine");

  world.model.script(call("stamp", { label: "passer-by" }));
  await world.direct("telegram", 3).ask("Do it", "Denied");
  expect(events(world)).toEqual(["loaded", "stamp mine"]);
});

test("the most specific rule wins, and a changed rule applies from the next turn", async () => {
  const approval = { "*": "deny", "s*": "ask", "sta*": "allow", notes: "ask" };
  const world = await startWorld({ config: withModule({ tools: { approval } }) });
  const sam = world.direct("telegram");
  world.model.script(call("stamp", { label: "free" }));
  await sam.ask("Do it", "Stamped free");
  world.model.script(call("repeat", { text: "x" }));
  await sam.ask("Do it", "Denied: the config does not allow");
  world.model.script(call("notes", { action: "list" }));
  await sam.press(await sam.ask("Do it", "Run notes?"), "Allow");
  await sam.next("There are no notes");

  await world.reconfigure({ tools: { approval: { stamp: "deny" } } });
  world.model.script(call("stamp", { label: "barred" }));
  await sam.ask("Do it", "Denied: the config does not allow");
});

test("a question shows arguments as they are, whatever they hold", async () => {
  const world = await startWorld({ config: withModule() });
  world.model.script(call("stamp", { label: "``` **b** @everyone \u202Etxt.exe" }));
  const question = await world.direct("telegram").ask("Do it", "Run stamp?");
  expect(question.text).toContain('"``` **b** @everyone \\u202etxt.exe"');
});

test("an unanswered question expires as a denial after 10 minutes", async () => {
  const world = await openWorld({ config: withModule() });
  const { clock, engine } = await startInProcess(world);
  const sam = world.direct("telegram");
  const question = await asked(world, sam, "late");
  clock.advance(9 * 60_000);
  await engine.idle();
  expect(sam.messages()).toMatchObject([{ buttons: ["Allow", "Always", "Deny"] }]);
  clock.advance(60_000);
  await sam.next("Denied: nobody answered within 10 minutes");
  expect(await closed(sam, question)).toContain("Nobody answered in time.");
  expect(stamps(world, "late")).toBe(0);
});

test.each(["a reply", "a bare word"])(
  "with two bots in a group, %s answers one question only",
  async (how) => {
    const other = await startTelegram();
    onTestFinished(() => other.close());
    const accounts = { work: other.settings };
    const world = await startWorld({
      config: withModule({ channels: { telegram: { accounts } } }),
    });
    // An emulator holds one bot, so the group is played in both.
    const first = world.group("telegram");
    const second = new Chat("telegram", other, other.group(), first.from);
    await asked(world, first, "first");
    const question = await asked(world, second, "second");
    const stranger = await first
      .as(3)
      .say("stands for the other bot's question", { mention: false });
    const isReply = how === "a reply";
    await first.say("Allow", { mention: false, replyTo: isReply ? stranger : undefined });
    await second.ask("Allow", "Stamped second", {
      mention: false,
      replyTo: isReply ? question.id : undefined,
    });
    await first.ask("!status", "Now: answering");
    expect(stamps(world, "first")).toBe(0);
  },
);
