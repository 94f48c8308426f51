import { describe, expect, test } from "vitest";
import {
  CARD,
  call,
  current,
  finishedJob,
  lastTurn,
  OFFER,
  results,
  times,
  turns,
} from "../forks/support.ts";
import { gate } from "../support/setup.ts";
import { edit, messageFrom, shareGateway } from "./support.ts";

const gateway = shareGateway(["telegram", "discord", "slack"], {
  tools: { approval: { rename_conversation: "ask" } },
  channels: { discord: { onEdit: "ignore" }, slack: { requireMention: false, replyToMode: "off" } },
});
const { direct, exchange, held, handled, shown, callsFor, nextRequest, store } = gateway;
const script = (...replies) => gateway.world.model.script(...replies);
const lastText = () => lastTurn(gateway.world).text;
const branches = async (chat) => (await chat.ask("/branches", "← here")).text;
const NOTE = call("notes", { action: "list" });

describe("an edit", () => {
  test("of a waiting message replaces its text", async () => {
    const chat = gateway.world.group("telegram");
    const { release } = await held(chat, "first");
    const kim = chat.as(2);
    await edit(kim, await kim.say("Friday"), "Saturday");
    await handled(chat);
    release();
    expect(await shown(chat)).toEqual(["You said: first", "You said: Saturday"]);
    expect(lastText()).not.toContain("Friday");
  });

  test("during its turn gives one answer, ahead of waiting messages, and leaves no branch", async () => {
    const chat = gateway.world.group("telegram");
    const { id } = await held(chat, "Friday", { deltas: ["On Friday ", "then"], holdAfter: 1 });
    const preview = await chat.next("On Friday");
    await chat.as(2).say("second");
    await edit(chat, id, "Saturday");
    await chat.next("You said: second");
    expect(await shown(chat)).toEqual(["You said: Saturday", "You said: second"]);
    expect(current(chat, preview).text).toBe("You said: Saturday");
    expect(lastText()).not.toContain("Friday");
    expect(await branches(chat)).not.toContain("Before");
    script(call("search_history", { query: "Friday" }));
    await chat.ask("search", "Nothing was found");
  });

  test("while a call waits for approval withdraws the question, and the call never runs", async () => {
    const chat = gateway.world.direct("telegram");
    script(call("rename_conversation", { title: "Never" }));
    const id = await chat.say("Friday");
    const question = await chat.next("Run rename_conversation");
    await edit(chat, id, "Saturday");
    await chat.next("You said: Saturday");
    expect(current(chat, question).buttons ?? []).toEqual([]);
    expect(lastText()).not.toContain("Friday");
    expect(await branches(chat)).not.toContain("Never");
  });

  test("closes the offer of a split, and is answered", async () => {
    const chat = direct();
    await exchange(chat, "first");
    script(call("offer_split"));
    const { id, answer: offer } = await exchange(chat, "Friday", OFFER);
    await edit(chat, id, "Saturday");
    await chat.next("You said: Saturday");
    expect(current(chat, offer).buttons ?? []).toEqual([]);
  });

  test("of a message that ran a tool runs nothing until Answer again is pressed", async () => {
    const chat = direct();
    await exchange(chat, "first");
    script(NOTE, "Booked");
    const { id } = await exchange(chat, "Friday", "Booked");
    expect(await callsFor(chat, () => edit(chat, id, "Saturday"))).toBe(0);
    await chat.press(await chat.next("That message ran notes"), "Answer again");
    await chat.next("You said: Saturday");
    expect(lastText()).toMatch(/first.*Saturday/s);
    expect(lastText()).not.toMatch(/Friday|Booked|edited/);
    await chat.ask("/back", "Back in");
    expect(await nextRequest(chat)).toMatch(/Friday.*Booked.*was edited.*> Saturday/s);
  });

  test("leaves a running turn alone once it has run a tool", async () => {
    const chat = direct();
    const { hold, release } = gate();
    script(NOTE, { text: "Booked", hold });
    const id = await chat.say("Monday");
    await gateway.world.model.until(
      () => lastText().includes("Monday") && results(gateway.world).length > 0,
    );
    await edit(chat, id, "Saturday");
    await chat.next("That message ran notes");
    expect(await callsFor(chat, release)).toBe(0);
    await chat.next("Booked");
  });

  test("of an older message is heard once, in its latest form, and draws no notice in a group", async () => {
    const chat = gateway.world.group("telegram");
    const { id } = await exchange(chat, "Friday");
    await exchange(chat, "second");
    await edit(chat, id, "Sunday");
    expect(await callsFor(chat, () => edit(chat, id, "Saturday"))).toBe(0);
    expect(await shown(chat)).toEqual(["You said: Friday", "You said: second"]);
    await nextRequest(chat);
    await chat.ask("/undo", "Took the last");
    await nextRequest(chat);
    expect(times(await nextRequest(chat), "> Saturday")).toBe(1);
    expect(lastText()).not.toContain("Sunday");
  });

  test("of the second message of a burst answers both again", async () => {
    const chat = direct();
    await held(chat, "a comment");
    const { id } = await exchange(chat, "Friday");
    await edit(chat, id, "Saturday");
    expect(await shown(chat)).toEqual(["You said: Saturday"]);
    expect(lastText()).toMatch(/a comment.*Saturday/s);
    expect(lastText()).not.toContain("Friday");
  });

  test("counts if its new text is that of another message of the burst", async () => {
    const chat = direct();
    await held(chat, "yes");
    const { id } = await exchange(chat, "no");
    await edit(chat, id, "yes");
    expect(await shown(chat)).toEqual(["You said: yes"]);
  });

  test("that a branch answers is heard by the conversation that the message is from", async () => {
    const chat = direct();
    const { id } = await exchange(chat, "Friday");
    await exchange(chat, "/branch", "Branched");
    expect(await callsFor(chat, () => edit(chat, id, "Saturday"))).toBe(1);
    await exchange(chat, "/back", "Back in");
    expect(await nextRequest(chat)).toMatch(/Friday.*was edited.*> Saturday/s);
  });

  test("that changes nothing starts no turn for an overheard item of an answered album", async () => {
    const chat = gateway.world.group("telegram");
    const first = { ...messageFrom(chat, "9001", "one"), albumId: "album" };
    const second = { ...first, id: "9002", text: "two", mentioned: true };
    await store(chat, ...[first, second].map((message) => ({ kind: "message", message })));
    await shown(chat);
    const pinned = { kind: "edit", edit: { message: first, editedAt: Date.now() } };
    expect(await callsFor(chat, () => store(chat, pinned))).toBe(0);
  });

  test("that adds a mention has an ignored message answered once, and keeps the talk up to date", async () => {
    const chat = gateway.world.group("telegram");
    const aside = await chat.as(2).say("at noon", { mention: false });
    const id = await chat.say("what time", { mention: false });
    await edit(chat, aside, "at one", false);
    await edit(chat, id, "what time");
    expect(await callsFor(chat, () => edit(chat, id, "what time"))).toBeLessThanOrEqual(1);
    expect(await shown(chat)).toEqual(["You said: what time"]);
    expect(times(lastText(), "what time")).toBe(1);
    expect(lastText()).toContain(": at one");
    expect(lastText()).not.toContain("noon");
  });

  test("starts nothing for an ignored message that is over an hour old", async () => {
    const chat = gateway.world.group("telegram");
    const message = messageFrom(chat, "9000", "old talk", Date.now() - 61 * 60_000);
    const edited = {
      message: { ...message, text: "old ask", mentioned: true },
      editedAt: Date.now(),
    };
    const events = [
      { kind: "message", message },
      { kind: "edit", edit: edited },
    ];
    expect(await callsFor(chat, () => store(chat, ...events))).toBe(0);
  });

  test("does nothing if the text is unchanged, was a command or is one", async () => {
    const chat = direct();
    const { id: command } = await exchange(chat, "/new", "Started");
    const { id } = await exchange(chat, "Friday");
    const before = await shown(chat);
    const calls = await callsFor(chat, async () => {
      await edit(chat, id, "Friday");
      await edit(chat, command, "/new now");
      await edit(chat, command, "plain words");
      await edit(chat, id, "/new");
    });
    expect([calls, await shown(chat)]).toEqual([0, before]);
  });

  test("counts once if it comes twice, and a change past the 4,000th character counts", async () => {
    const chat = direct();
    const long = "x".repeat(4050);
    script("Read", "Read again");
    const { id } = await exchange(chat, `${long} a`, "Read");
    gateway.world.apps.telegram.duplicateNext();
    expect(await callsFor(chat, () => edit(chat, id, `${long} b`))).toBe(1);
    expect(await shown(chat)).toEqual(["Read again"]);
  });

  test("that overtakes its message, and an earlier edit, wins", async () => {
    const chat = direct();
    const message = messageFrom(chat, "9000", "Friday");
    const edited = (text, later) => ({
      kind: "edit",
      edit: { message: { ...message, text }, editedAt: message.sentAt + later },
    });
    const events = [edited("Sunday", 2000), { kind: "message", message }, edited("Saturday", 1000)];
    expect(await callsFor(chat, () => store(chat, ...events))).toBe(1);
    expect(await shown(chat)).toEqual(["You said: Sunday"]);
  });

  test("has the pending updates of the old turn read again, once", async () => {
    const chat = direct();
    await finishedJob(
      gateway.world,
      chat,
      "Job done",
      call("report_updates", { message: "ferry at 9" }),
    );
    await gateway.engine.idle();
    const { id } = await exchange(chat, "Friday");
    await callsFor(chat, () => edit(chat, id, "Saturday"));
    expect(lastText()).toMatch(/ferry at 9.*Saturday/s);
    expect(times(await nextRequest(chat), "ferry at 9")).toBe(1);
  });

  test("is answered again in a fork, and after the fork is saved", async () => {
    const chat = direct();
    await exchange(chat, "/fork", CARD);
    const { id, answer } = await exchange(chat, "Friday");
    await callsFor(chat, () => edit(chat, id, "Saturday"));
    await exchange(chat, "/save", "Saved the fork");
    await callsFor(chat, () => edit(chat, id, "Sunday"));
    expect(current(chat, answer).text).toBe("You said: Sunday");
    expect(await nextRequest(chat)).not.toMatch(/Friday|Saturday/);
  });

  test("blanks a surplus part that is too old for the app to delete", async () => {
    const chat = direct();
    script(`${"word ".repeat(700)}\n\n${"more ".repeat(700)}end`);
    const { id } = await exchange(chat, "Friday", "more end");
    const description = "Bad Request: message can't be deleted for everyone";
    gateway.world.apps.telegram.answerNext("deleteMessage", ({ json }) =>
      json(400, { ok: false, error_code: 400, description }),
    );
    await edit(chat, id, "Saturday");
    expect(await shown(chat)).toEqual(["You said: Saturday", "…"]);
  });

  test("of a message that steered a turn branches after the results, and runs no tool again", async () => {
    const chat = direct();
    const { release } = await held(chat, "book it", {
      ...NOTE,
      deltas: ["Looking ", "now"],
      holdAfter: 1,
    });
    await chat.next("Looking");
    const id = await chat.say("no wait, Tuesday");
    await handled(chat);
    release();
    await chat.next("You said: no wait, Tuesday");
    await edit(chat, id, "no wait, Saturday");
    await chat.press(await chat.next("That message ran notes"), "Answer again");
    await chat.next("You said: no wait, Saturday");
    expect(results(gateway.world)).toHaveLength(1);
    expect(lastText()).not.toContain("Tuesday");
  });

  test("that adds a mention has a message answered that had met with silence", async () => {
    const chat = gateway.world.group("slack");
    script("[[silent]]");
    const id = await chat.say("any ideas", { mention: false });
    await shown(chat);
    await exchange(chat, "second");
    await edit(chat, id, "any ideas");
    expect(await shown(chat)).toEqual(["You said: second", "You said: any ideas"]);
  });

  test("is ignored under onEdit: ignore", async () => {
    const chat = direct("discord");
    const { id } = await exchange(chat, "Friday");
    expect(await callsFor(chat, () => edit(chat, id, "Saturday"))).toBe(0);
    expect(await nextRequest(chat)).not.toContain("Saturday");
  });
});

describe("/retry and /undo", () => {
  test("say so when there is nothing to take back", async () => {
    const chat = direct();
    await chat.ask("/retry", "nothing to retry");
    await chat.ask("/undo", "nothing to undo");
  });

  test("a retry after a failed turn answers that turn's message, and removes the failure", async () => {
    const chat = direct();
    await exchange(chat, "first");
    script({ status: 400, message: "Broken" });
    await exchange(chat, "second", "Broken");
    await chat.ask("/retry", "Answering again");
    expect((await shown(chat)).join()).toMatch(
      /^You said: first,Answering again.*,You said: second$/,
    );
    expect(lastTurn(gateway.world).body.messages).toHaveLength(3);
  });

  test("a retry's model answers that turn only", async () => {
    const chat = direct();
    const { answer } = await exchange(chat, "hello");
    await chat.ask("/retry with more care", "That is no model id");
    script("A second opinion");
    await callsFor(chat, () => chat.say("/retry claude-opus-5-6"));
    expect(current(chat, answer).text).toBe("A second opinion");
    await nextRequest(chat);
    const models = turns(gateway.world).map(({ body }) => body.model);
    expect(models.slice(-2)).toEqual(["claude-opus-5-6", "claude-sonnet-5-6"]);
  });

  test("both name the tools that had run, and leave the answer that tells of them", async () => {
    const chat = direct();
    script(NOTE, "Booked", NOTE, "Booked twice");
    const { answer } = await exchange(chat, "Friday", "Booked");
    await chat.ask("/retry", "It had run notes");
    await chat.next("Booked twice");
    await chat.ask("/undo", "It had run notes");
    expect(current(chat, answer).text).toBe("Booked");
    expect(await branches(chat)).toMatch(/\(Before retry\).*\(Before undo\)/s);
  });

  test("each undo takes one exchange out, and a running turn does not write itself back", async () => {
    const chat = direct();
    await exchange(chat, "first");
    await exchange(chat, "second");
    const { release } = await held(chat, "third", { deltas: ["Half ", "done"], holdAfter: 1 });
    await chat.next("Half");
    await chat.ask("/undo", "Took the last");
    release();
    expect((await shown(chat)).join()).not.toMatch(/Half|Stopped/);
    await chat.ask("/undo", "Took the last");
    expect(await nextRequest(chat)).toContain("first");
    expect(lastText()).not.toMatch(/second|third/);
  });

  test("an undo right behind an edit takes out the edited exchange, and not the one before", async () => {
    const chat = direct();
    await exchange(chat, "first");
    const { id } = await exchange(chat, "Friday");
    const edited = { message: messageFrom(chat, id, "Saturday"), editedAt: Date.now() };
    const undo = messageFrom(chat, "9000", "/undo");
    await store(chat, { kind: "edit", edit: edited }, { kind: "message", message: undo });
    await shown(chat);
    expect(await nextRequest(chat)).toContain("You said: first");
    expect(lastText()).not.toMatch(/Friday|Saturday/);
  });

  test("a retry in a branch's thread answers there, and leaves the parent's answer", async () => {
    const chat = gateway.world.group("discord");
    const { answer } = await exchange(chat, "Friday");
    await chat.say("!branch");
    const { place } = await chat.driver.until(() => chat.messages().find((m) => m.place.threadId));
    script("Second try");
    await callsFor(chat, () => chat.at(place).say("!retry"));
    await gateway.engine.idle();
    expect(chat.read(current(chat, answer))).toBe("You said: Friday");
    expect((await chat.next("Second try")).place).toEqual(place);
  });

  test("a retry of a deleted message lets its running turn finish", async () => {
    const chat = direct("discord");
    const { id, release } = await held(chat, "gone", { deltas: ["Half ", "done"], holdAfter: 1 });
    await chat.delete(id);
    await chat.say("!retry");
    await handled(chat);
    release();
    expect((await shown(chat))[0]).toBe("Half done");
  });

  test("a retry does not overtake a deletion, though the platform's clock is behind", async () => {
    const chat = direct("discord");
    const { id } = await exchange(chat, "gone");
    const deletion = { place: chat.place, messageId: id };
    const retry = messageFrom(chat, "9001", "!retry", Date.now() - 5000);
    await store(chat, { kind: "deletion", deletion }, { kind: "message", message: retry });
    expect(await shown(chat)).toContain("The last message was deleted, so I cannot retry it.");
  });

  test("in a group they are for the asker or an owner", async () => {
    const sam = gateway.world.group("telegram");
    const [kim, other] = [sam.as(2), sam.as(3)];
    await exchange(kim, "first");
    await exchange(kim, "second");
    await other.ask("/retry", "Only the person who asked");
    await other.ask("/undo", "Only the person who asked");
    await kim.ask("/retry claude-opus-5-6", "Only an owner");
    await kim.ask("/undo", "Took the last");
    await sam.ask("/undo", "Took the last");
    expect(await nextRequest(sam)).not.toMatch(/first|second/);
  });
});

test("Branch from here, in a message's menu, branches at that message", async () => {
  const chat = direct("slack");
  const { answer } = await exchange(chat, "first");
  await exchange(chat, "second");
  await gateway.world.apps.slack.chooseFromMenu(
    chat.place,
    answer.id,
    "Branch from here",
    chat.from,
  );
  await chat.next("Branched to");
  expect(await nextRequest(chat)).toContain("first");
  expect(lastText()).not.toContain("second");
});
