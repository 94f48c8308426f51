/** One gateway and one bot account. Sam's client talks only to cross-signed devices. */
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { startSpeechServer, voiceNote } from "../../files/support.ts";
import { call, lastTurn, turns } from "../../forks/support.ts";
import type { Chat } from "../../support/chat.ts";
import { gate } from "../../support/setup.ts";
import { World } from "../../support/world.ts";
import { configFor, peopleWith, start } from "./gateway.ts";
import { Person } from "./person.ts";

/** Three of these make three parts. */
const paragraph = (name) => `${name} ${"wordiness ".repeat(1100)}${name}-end`;
const textFile = (name, text) => ({ name, mediaType: "text/plain", bytes: Buffer.from(text) });

export function chats(stage) {
  let world: World;
  let bot: { userId: string; accessToken: string };
  let people: ReturnType<typeof peopleWith>;
  let speech: Awaited<ReturnType<typeof startSpeechServer>>;
  /** Sam's encrypted direct chat. */
  let direct: Chat;
  /** A room in the clear, with Sam and Kim. */
  let room: Chat;

  const configure = (matrix) => world.reconfigure({ channels: { matrix } });
  const newKey = (chat) => stage.sam.client.getCrypto().forceDiscardSession(chat.place.chatId);

  beforeAll(async () => {
    bot = await stage.synapse.register("forkline");
    people = peopleWith(stage, bot);
    world = await World.open({
      apps: [],
      config: configFor(stage, stage.proxy.url, bot.accessToken),
    });
    speech = await startSpeechServer();
    const transcribe = { baseUrl: speech.baseUrl, model: "whisper-1" };
    const speak = { baseUrl: speech.baseUrl, model: "tts-1", voice: "alloy" };
    world.configure({
      speech: { transcribe, speak },
      channels: { matrix: { voiceReplies: "mirror" } },
    });
    await start(world);
    direct = await people.joined({ direct: true, encrypted: true });
    room = await people.joined({}, [stage.kim]);
  });
  afterEach(({ task }) => {
    if (task.result?.state === "fail") console.error(JSON.stringify(world.logs.slice(-8)));
  });
  afterAll(() => Promise.all([world?.close(), speech?.close()]));

  test("an encrypted direct chat works before and after a kill, with old keys and new", async () => {
    const before = await direct.ask("before the kill");
    expect(before).toMatchObject({ encrypted: true, replyToId: undefined });
    await world.stop("SIGKILL");
    await direct.say("under the old key");
    await start(world);
    expect((await direct.next("under the old key")).encrypted).toBe(true);
    await newKey(direct);
    await direct.ask("under a new key");
    expect(lastTurn(world).text).toContain("before the kill");
  });

  test.each([
    ["off", [false, false, false]],
    ["all", [true, true, true]],
    ["first", [true, false, false]],
  ])("replyToMode %s holds outside a thread and inside one", async (replyToMode, quotes) => {
    await configure({ replyToMode });
    for (const chat of [room, room.at(await people.driver.thread(room.place))]) {
      const names = ["one", "two", "three"];
      world.model.script(names.map(paragraph).join("\n\n"));
      const question = await chat.say("A long answer, please");
      const parts = [];
      for (const name of names) parts.push(await chat.next(`${name}-end`));
      expect(parts.map(({ place }) => place)).toEqual(names.map(() => chat.place));
      expect(parts.map(({ replyToId }) => replyToId)).toEqual(
        quotes.map((it) => (it ? question : undefined)),
      );
    }
  });

  test("an answer streams as edits of one formatted message", async () => {
    const { hold, release } = gate();
    world.model.script({ deltas: ["Opening ", "with **bold** words"], hold, holdAfter: 1 });
    const { id } = await direct.ask("Stream it", "Opening");
    release();
    const final = await people.driver.until(() =>
      direct.messages().find(({ text }) => text.endsWith("bold words")),
    );
    expect(final).toMatchObject({
      id,
      encrypted: true,
      html: "Opening with <strong>bold</strong> words",
    });
  });

  test("/branch opens a thread with a copy of the conversation", async () => {
    await room.ask("The plan is blue");
    const command = await room.say("/branch Other colour");
    const { place } = await room.next("Other colour");
    expect(place.threadId).toBe(command);
    const answer = await room.at(place).ask("Try red", "Try red", { mention: false });
    expect(answer.place).toEqual(place);
    expect(lastTurn(world).text).toContain("The plan is blue");
    await room.ask("Back in the room");
    expect(lastTurn(world).text).not.toContain("Try red");

    const inner = await room.at(place).ask("!branch Third colour", /\S.*Third colour/);
    const root = room.messages().find(({ id }) => id === inner.place.threadId);
    expect(root).toMatchObject({ text: "Third colour (Branch)", place: room.place });
  });

  test("an edit is answered in place, a reaction is passed on, and a redaction is forgotten", async () => {
    const question = await direct.say("Book for Friday");
    const { id } = await direct.next("Book for Friday");
    await direct.edit(question, "Book for Saturday");
    await people.driver.until(() =>
      direct.messages().some((it) => it.id === id && it.text.includes("Saturday")),
    );
    await direct.react(id, "🎉");
    world.model.script("Noted");
    const secret = await direct.say("My code is 4711");
    await direct.next("Noted");
    expect(lastTurn(world).text).toContain("🎉");
    await direct.delete(secret);
    await direct.ask("What do you know?");
    expect(lastTurn(world).text).not.toContain("4711");
  });

  test("files and voice go both ways in an encrypted room", async () => {
    world.model.script(call("send_file", { name: "a b.txt", text: "eggs" }), "Sent it");
    await direct.ask("Read this", "Sent it", { files: [textFile("list.txt", "Käse und Brot")] });
    expect(JSON.stringify(lastTurn(world).body)).toContain("Käse und Brot");
    const fileNamed = (fits) =>
      people.driver.until(() =>
        direct
          .messages()
          .flatMap(({ files = [] }) => files)
          .find(fits),
      );
    expect(Buffer.from((await fileNamed(({ name }) => name === "a b.txt")).bytes).toString()).toBe(
      "eggs",
    );

    await direct.ask("", "You said: Hello there", { files: [voiceNote("matrix")] });
    await fileNamed(({ shownAs }) => shownAs === "voice");
  });

  test("a message whose key is late is answered, and one whose key is lost gets a notice", async () => {
    const { sam } = stage;
    const { requestOtherUrl } = sam.client.http;
    const held = [];
    sam.client.http.requestOtherUrl = (...request) => {
      if (!String(request[1]).includes("/sendToDevice/"))
        return requestOtherUrl.apply(sam.client.http, request);
      held.push(request);
      return Promise.resolve("{}");
    };
    await newKey(direct);
    await direct.say("its key is lost");
    await newKey(direct);
    await direct.say("its key is late");
    delete sam.client.http.requestOtherUrl;
    expect(held).toHaveLength(2);
    await sam.client.http.requestOtherUrl(...held[1]);
    await direct.next(/could not decrypt your message, because its key has not reached me/);
    await direct.next("You said: its key is late");
    expect(lastTurn(world).text).not.toContain("its key is lost");
  });

  test("a stranger's invitations stay open until she is let in by pairing", async () => {
    const { kim } = stage;
    await configure({ groupPolicy: "open" });
    const group = await kim.invite([bot.userId]);
    const chat = people.chatIn(await people.driver.openDirect(kim.id, { encrypted: true }), kim);
    await chat.say("written before the join");
    await world.logged(
      ({ msg, roomId }) => /invitation open/.test(msg) && roomId === chat.place.chatId,
    );
    expect([group, chat.place].map(({ chatId }) => kim.membership(chatId, bot.userId))).toEqual([
      "invite",
      "invite",
    ]);

    const { pending } = JSON.parse((await world.cli("pair", "list", "--json")).stdout);
    expect(pending).toMatchObject([{ identity: `matrix:${kim.id}`, name: "Kim" }]);
    await world.cli("pair", "approve", pending[0].code);
    await chat.next("You said: written before the join");
    await kim.seesJoin(group, bot.userId);

    kim.client.getCrypto().globalBlacklistUnverifiedDevices = true;
    await kim.client.getCrypto().forceDiscardSession(chat.place.chatId);
    await chat.ask("for verified devices only", "your app withheld its key");
    kim.client.getCrypto().globalBlacklistUnverifiedDevices = false;
  });

  test("a message for a person who has left their direct chat fails with that reason", async () => {
    const { kim } = stage;
    await kim.client.leave(people.driver.direct(kim.id).chatId);
    // Events of one homeserver arrive in order, so after this answer the gateway knows that she left.
    await direct.ask("Has Kim left?");
    await world.reconfigure({ people: { kim: { identities: [`matrix:${kim.id}`] } } });
    expect(await world.cli("send", "kim", "Dinner is at seven")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("has left the direct chat"),
    });
  });

  test("a message for a person who has never written starts an encrypted direct chat", async () => {
    const { synapse, watch } = stage;
    const lee = await new Person(synapse, await synapse.register("lee"), watch).start();
    onTestFinished(() => lee.client.stopClient());
    await world.reconfigure({ people: { lee: { identities: [`matrix:${lee.id}`] } } });
    expect((await world.cli("send", "lee", "Dinner is at seven")).status).toBe(0);
    const invited = await watch.until(() =>
      lee.client
        .getRooms()
        .find((it) => it.getMyMembership() === "invite" && it.getDMInviter() === bot.userId),
    );
    const place = { chatId: invited.roomId, chatType: "direct" };
    const chat = peopleWith({ ...stage, kim: lee }, bot).chatIn(place, lee);
    await lee.accept(place);
    expect((await chat.next("Dinner is at seven")).encrypted).toBe(true);
  });

  test("a direct chat that gains a member is a group, without the private conversation", async () => {
    const chat = await people.joined({ direct: true });
    await chat.ask("My salary is private");
    await stage.sam.client.invite(chat.place.chatId, stage.kim.id);
    await chat.ask("Now we are three", undefined, { mention: true });
    expect(lastTurn(world).text).not.toContain("salary");
  });

  test("a restart reads a gap longer than one sync, and a reply then resumes a job", async () => {
    world.model.script("The job found three flights");
    const result = await direct.ask("!bg Find flights", "three flights");
    await world.stop();
    await direct.say("Which is cheapest?", { replyTo: result.id });
    const question = await room.say("Asked at the start of the gap");
    const { client } = stage.sam;
    for (let count = 0; count < 22; count++)
      await client.sendEvent(room.place.chatId, "test.filler", {});
    world.configure({ channels: { matrix: { autoThread: true } } });
    await start(world);
    await direct.next("Which is cheapest?");
    const resumed = turns(world).findLast(({ lastText }) =>
      lastText.endsWith("Which is cheapest?"),
    );
    expect(resumed.text).toMatch(/Find flights.*three flights.*an interactive fork/s);
    // With autoThread, the answer opens a thread under its question.
    expect((await room.next("start of the gap")).place.threadId).toBe(question);
    await direct.ask("!back", /./);
  });

  test("through 20 kills, each message is answered exactly once", async () => {
    const { proxy } = stage;
    /** The step after the message's arrival at which the gateway dies. With none, it dies before the message is written. */
    const MOMENTS = [
      ["answer", "/sync"],
      ["request", "/sync"],
      ["request", "/send/"],
      ["answer", "/send/"],
      [],
    ];
    const words = Array.from({ length: 20 }, (_, index) => `survivor-${index}-`);
    for (const [index, word] of words.entries()) {
      const [step, path] = MOMENTS[index % MOMENTS.length];
      const chat = index % 4 === 3 ? room : direct;
      if (chat === direct) await newKey(direct);
      const killed = new Promise((resolve) => {
        if (!step) return resolve(world.stop("SIGKILL"));
        let hasArrived = false;
        proxy.onStep = async (now, url, body) => {
          hasArrived ||= url.includes("/sync") && new RegExp(`${word}|m.megolm`).test(body ?? "");
          if (!hasArrived || now !== step || !url.includes(path)) return;
          proxy.onStep = undefined;
          resolve(await world.stop("SIGKILL"));
        };
      });
      if (!step) await killed;
      await chat.say(word);
      await killed;
      await start(world);
      await chat.next(word);
    }
    const shown = [...(await direct.settle()), ...(await room.settle())].map(({ text }) => text);
    expect(words.map((word) => shown.filter((text) => text.includes(word)).length)).toEqual(
      words.map(() => 1),
    );
    expect(shown.filter((text) => text.includes("could not decrypt"))).toHaveLength(1);
  });
}
