import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { gate, startWorld } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import {
  call,
  directFromNow,
  events,
  lastResult,
  lastTurn,
  shareWorld,
  turns,
  withModule,
} from "../tools/support.ts";
import { joinChat, startSite } from "../web/gateway.ts";
import { fixture, startSpeechServer, upload, voiceNote } from "./support.ts";

const server = await startSpeechServer();
const transcribe = { baseUrl: server.baseUrl, model: "whisper-1", apiKey: "sk-speech-secret" };
const config = withModule({ speech: { transcribe } });
afterAll(server.close);
beforeEach(() => {
  server.requests.length = 0;
  server.answer = () => "Buy oat milk";
});

describe.each(APPS)("on %s", (app) => {
  let world: World;
  shareWorld({ apps: [app], config }, (opened) => {
    world = opened;
  });

  test("a voice note is answered as if typed, and the model is told that it was spoken", async () => {
    const note = voiceNote(app);
    await directFromNow(world, app).ask("", "You said: Buy oat milk", { files: [note] });
    expect(lastTurn(world).text).toContain("were spoken");
    const [{ url, authorization, fields }] = server.requests;
    expect([url, authorization]).toEqual(["/v1/audio/transcriptions", "Bearer sk-speech-secret"]);
    expect(fields.file.name).toBe(app === "slack" ? "audio.m4a" : "audio.ogg");
    expect(Buffer.from(await fields.file.arrayBuffer())).toEqual(note.bytes);
  });

  test("a recording that says it is an hour long is refused before it is fetched", async () => {
    const sam = directFromNow(world, app);
    const reason = /I left out “.+”: it is too long \(60 minutes\). The limit is 15 minutes/;
    await sam.ask("Listen", reason, { files: [voiceNote(app, 3_600_000)] });
    await sam.next("You said: Listen");
    expect(server.requests).toEqual([]);
  });

  test("a voice note in a group is context: silent at first, and heard once asked", async () => {
    const sam = world.group(app);
    await sam.as(2).say("", { mention: false, files: [voiceNote(app)] });
    expect(await sam.settle()).toEqual([]);
    expect(server.requests).toEqual([]);
    await sam.ask("What did Kim say?");
    expect(lastTurn(world).text).toMatch(/overheard recording.*> Buy oat milk/s);
  });
});

describe("on Telegram", () => {
  let world: World;
  shareWorld({ config }, (opened) => {
    world = opened;
  });
  const note = { files: [voiceNote("telegram")] };
  const direct = () => directFromNow(world, "telegram");

  test.each([
    [
      "a video note",
      { ...upload("hello.mp4"), mediaType: "video/mp4", voice: { durationMs: 900 } },
    ],
    ["audio sent as a plain file", upload("hello.m4a")],
  ])("%s is transcribed", async (_, file) => {
    await direct().ask("", "You said: Buy oat milk", { files: [file] });
  });

  test("a transcript is found by search, and exported", async () => {
    server.answer = () => "The key is under the rhubarb";
    const sam = direct();
    await sam.ask("", "rhubarb", note);
    await sam.ask("!new", /new|fresh/i);
    world.model.script(call("search_history", { query: "key rhubarb" }), "Found");
    await sam.ask("Where is it?", "Found");
    expect(lastResult(world).content).toMatch(/: The key is under the rhubarb/);
    const listed = JSON.parse((await world.cli("conversations", "--json")).stdout);
    const exports = await Promise.all(listed.map(({ id }) => world.cli("export", id)));
    expect(exports.map(({ stdout }) => stdout).join()).toContain('"text":"The key is under');
  });

  test("a transcript is never a command", async () => {
    server.answer = () => "/new";
    await direct().ask("", "You said: /new", note);
  });

  test.each(["Allow", "yes"])("a spoken %j approves nothing", async (word) => {
    const sam = direct();
    world.model.script(call("stamp", { label: word }));
    await sam.ask("Do it", /^Run .*stamp/s);
    server.answer = () => word;
    await sam.say("", note);
    await sam.settle();
    expect(lastTurn(world).text).toContain("were spoken");
    expect(events(world)).not.toContain(`stamp ${word}`);
  });

  test("text after a voice note waits for it, but other people do not", async () => {
    const { hold, release } = gate();
    server.answer = () => hold.then(() => "First, spoken");
    const sam = world.group("telegram");
    await sam.say("", note);
    await sam.say("Second, typed");
    await sam.as(2).ask("Somebody else");
    expect(
      turns(world)
        .map(({ text }) => text)
        .join(),
    ).not.toContain("Second, typed");
    release();
    await sam.next("Second, typed");
    expect(lastTurn(world).text).toMatch(/First, spoken.*Second, typed/s);
  });

  test("/stop does not wait for a voice note, and drops it", async () => {
    const asked = gate();
    server.answer = () => new Promise(asked.release);
    const sam = world.group("telegram");
    await sam.say("", note);
    await asked.hold;
    await sam.say("Second, typed");
    await sam.ask("!stop", "Stopped.");
    await server.requests[0].closed;
    await sam.next("You said: Second, typed");
    expect(lastTurn(world).text).not.toContain("were spoken");
  });

  test("a failure is told without the key, and a reply to the note tries again", async () => {
    const error = { message: "Incorrect API key: sk-speech-secret" };
    server.answer = () => Response.json({ error }, { status: 401 });
    const sam = direct();
    const replyTo = await sam.say("", note);
    const told = sam.read(await sam.next("could not be transcribed"));
    expect(told).toMatch(/“voice note”.*answered 401 \(Incorrect API key/);
    expect(told).not.toContain("sk-speech-secret");
    server.answer = () => "Second try";
    await sam.ask("Again", "Again", { replyTo });
    expect(lastTurn(world).text).toContain("> Second try");
  });

  test("silence and a damaged recording each get their reason", async () => {
    server.answer = () => " ";
    const sam = direct();
    await sam.ask("", "has no words that I can hear", note);
    const files = [upload("a.mp3", fixture("letter.odt"))];
    await sam.ask("", "“a.mp3”: it is damaged, or is not a recording", { files });
  });
});

test("a transcription that a kill cut off is done again, and answered once", async () => {
  const world = await startWorld({ config });
  const asked = gate();
  server.answer = () => new Promise(asked.release);
  const sam = world.direct("telegram");
  await sam.say("", { files: [voiceNote("telegram")] });
  await asked.hold;
  server.answer = () => "After the kill";
  await world.killAndStart();
  await sam.next("You said: After the kill");
  expect(await sam.settle()).toHaveLength(1);
});

test("without the key a voice note gets a line that names it, and saving the key is enough", async () => {
  const world = await startWorld();
  const sam = world.direct("telegram");
  const note = { files: [voiceNote("telegram")] };
  await sam.ask("", "speech.transcribe", note);
  expect(turns(world)).toEqual([]);
  await world.reconfigure({ speech: { transcribe } });
  await sam.ask("", "You said: Buy oat milk", note);
});

test("a recording uploaded to the web chat is transcribed", async () => {
  const { chat } = await joinChat(await startSite({ config: { speech: { transcribe } } }));
  const files = [{ ...upload("hello.m4a"), mediaType: "audio/x-m4a" }];
  await chat.ask("", "You said: Buy oat milk", { files });
});
