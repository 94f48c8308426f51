/** A sound plugin, broken in one way at a time, must fail the check that is for that fault. */
import discord from "@forkline/plugin-discord";
import slack from "@forkline/plugin-slack";
import telegram from "@forkline/plugin-telegram";
import { DeliveryError, type Listener, toPlainText } from "@forkline/sdk";
import { checkPlugin, conformanceChecks, testConformance } from "@forkline/testkit";
import { expect, test } from "vitest";
import { startDiscord } from "../../plugins/discord/test/emulator.ts";
import { startSlack } from "../../plugins/slack/test/emulator.ts";
import { startTelegram } from "../../plugins/telegram/test/emulator.ts";
import { startToy, toyPlugin } from "./toy.ts";

// Loaded ahead, so that a check's time is not spent on importing a platform's library.
await Promise.all(
  ["telegram", "discord", "slack"].map((name) => import(`../../plugins/${name}/src/channel.ts`)),
);

const never = () => new Promise(() => {});
const fail = () => Promise.reject(new Error("broken"));
const DRIVERS = {
  telegram: async () => Object.assign(await startTelegram(), { redelivers: true }),
  discord: startDiscord,
  slack: startSlack,
  toy: startToy,
};

/** Telegram has no invitations, so this gives it some, and accepts each whatever the host says. */
function joiningAlways() {
  const seen: { host?: Listener } = {};
  async function createDriver() {
    const driver = await startTelegram();
    async function invite(id) {
      const place = driver.group();
      await seen.host.mayJoin({ place, sender: { id, name: id } });
      return place;
    }
    return Object.assign(driver, { invite, hasJoined: () => true });
  }
  return { ...listening((host) => void Object.assign(seen, { host })), createDriver };
}

const changed = (change, base = telegram) => ({
  ...base,
  async open(context) {
    const channel = await base.open(context);
    return { ...channel, ...change(channel, context) };
  },
});
const listening = (change, base) =>
  changed((real) => ({ listen: (host) => real.listen({ ...host, ...change(host) }) }), base);
/** Like `changed`, for methods that call the host's listener. */
const withListener = (change) =>
  changed((real) => {
    const seen: { host?: Listener } = {};
    const listen = (host) => real.listen(Object.assign(seen, { host }).host);
    return { listen, ...change(real, seen) };
  });
const hearing = (change, base) =>
  listening((host) => ({ message: (it) => host.message({ ...it, ...change(it) }) }), base);
const sending = (change, base) =>
  changed((real) => ({ send: (it) => real.send({ ...it, ...change(it) }) }), base);
const catching = (handle) =>
  changed((real) => ({
    send: (it) => real.send(it).catch((error) => handle(error, () => real.send(it))),
  }));
const as = (kind) => catching(() => Promise.reject(new DeliveryError(kind, "no")));
const rendering = (render) => ({ ...telegram, render });
const editing = (change) =>
  listening((host) => ({
    edited: (it) => host.edited({ ...it, message: { ...it.message, ...change } }),
  }));
const reacting = (change) =>
  listening((host) => ({ reacted: (it) => host.reacted({ ...it, ...change }) }));
const uploading = (change) =>
  changed((real) => ({
    sendFile: (it, ...rest) => real.sendFile({ ...it, ...change(it) }, ...rest),
  }));
const noThread = ({ place }) => ({ place: { ...place, threadId: undefined } });

/** The start of a check's name, a plugin that breaks its rule, and what the report must say. */
const BROKEN = [
  ["open gives", { ...telegram, open: never }, /open did not finish/],
  ["open gives", changed(() => ({ send: undefined })), /no send function/],
  ["open gives", changed(() => ({ listen: never })), /did not call listener.connected/],
  ["open gives", changed(() => ({ listen: fail })), /listen threw Error: broken/],
  ["render keeps", rendering(async () => ({ text: "kept" })), /with no text/],
  ["render keeps", rendering(() => ({ text: "" })), /lost a word/],
  [
    "render is pure",
    rendering((tree) => ({ text: toPlainText(tree.children.pop()) })),
    /changed the tree/,
  ],
  [
    "render measures",
    rendering((tree) => ({ text: toPlainText(tree).slice(0, 99) })),
    /said to fit/,
  ],
  ["a direct message", hearing(({ id }) => ({ id: Number(id) })), /message.id is \d/],
  ["a direct message", hearing(() => ({ sentAt: new Date() })), /sentAt .* not plain JSON/],
  ["a direct message", hearing(() => ({ sentAt: Date.now() / 1000 })), /more than a day/],
  ["text arrives", hearing(({ text }) => ({ text: text.replace("&", "&amp;") })), /&amp;/],
  ["messages arrive in order", hearing(({ text }) => ({ id: text })), /would answer/],
  ["two people", hearing(() => ({ sender: { id: "1001", name: "A" } })), /should be '1002'/],
  ["a mention", hearing(() => ({ mentioned: true })), /no mention/],
  ["send delivers", changed(() => ({ send: never })), /send did not finish/],
  ["send delivers", changed(() => ({ send: async () => "1" })), /not among/],
  [
    "send delivers",
    changed((real) => ({ send: (it) => real.send(it).then(() => {}) })),
    /gave undefined/,
  ],
  [
    "a part goes to its own",
    sending(() => ({ place: { chatId: "1001", chatType: "direct" } })),
    /place is/,
  ],
  [
    "the assistant's own",
    withListener((real, seen) => ({
      async send(part) {
        await seen.host.message({ id: "0", text: part.content.text, sender: { id: "bot" } });
        return real.send(part);
      },
    })),
    /came back/,
  ],
  ["a job can write", changed(() => ({ directChat: undefined }), discord), /send threw/],
  ["a part of the largest", { ...telegram, limits: { textLength: 5000 } }, /send threw/],
  [
    "the assistant's text notifies",
    { ...slack, render: (tree) => ({ text: toPlainText(tree), extra: { plain: "" } }) },
    /notified someone/,
  ],
  [
    "listen lasts",
    changed((real) => ({ listen: (host) => real.listen(host).then(never) })),
    /went on after/,
  ],
  [
    "listen lasts",
    changed((real) => ({ listen: (host) => real.listen(host).then(fail) })),
    /On abort/,
  ],
  [
    "listen can be called again",
    changed((real) => {
      let first: Promise<void>;
      return { listen: (host) => (first ??= real.listen(host)) };
    }),
    /listen returned/,
  ],
  ["a send before listen", changed(() => ({ send: fail })), /kind "not-sent"/],
  ["a connection with a silence", listening(() => ({ alive() {} })), /alive\(\) was never/],
  [
    "the channel goes on",
    changed((real) => {
      let isDeaf = false;
      const deafen = () => {
        isDeaf = true;
      };
      return {
        listen: (host) =>
          real.listen({ ...host, message: async (it) => isDeaf || host.message(it).catch(deafen) }),
      };
    }),
    /was not called/,
  ],
  [
    "a message is acknowledged",
    listening((host) => ({ message: async (it) => void host.message(it).catch(() => {}) })),
    /never came again/,
  ],
  ["a part is a reply", sending(() => ({ replyToId: undefined })), /reply quotes is undefined/],
  ["a part whose threadId", sending(noThread, slack), /reply's place/],
  ["a person's reply", hearing(() => ({ replyTo: undefined })), /replyTo.messageId/],
  ["a person's reply", hearing(() => ({ threadRoot: undefined }), slack), /threadRoot/],
  ["a reply to a deleted", changed(() => ({ send: fail })), /kind "target-gone"/],
  ["a message in a thread", sending(noThread), /answer's place/],
  ["openThread", changed(() => ({ openThread: async () => 7 })), /gave 7/],
  ["renameThread", changed(() => ({ renameThread: fail })), /renameThread threw/],
  ["edit turns", changed((real) => ({ edit: (_id, it) => real.send(it) })), /edited message's id/],
  ["an edit of a deleted", changed(() => ({ edit: async () => {} })), /edit succeeded/],
  ["delete", changed(() => ({ delete: async () => {} })), /still there/],
  ["buttons are shown", sending(() => ({ buttons: undefined })), /list of labels/],
  [
    "a press",
    listening((host) => ({ press: (it) => host.press({ ...it, id: "1" }) })),
    /share an id/,
  ],
  ["a rate limit", catching((_error, again) => again()), /tried again by itself/],
  ["a rate limit", as("rate-limited"), /retryAfterMs is 0/],
  ["a server error", catching(fail), /threw Error: broken, and should/],
  ["a connection that is cut", as("not-sent"), /should throw .* "unknown"/],
  ["a refusal", as("unknown"), /should throw .* "forbidden"/],
  [
    "resolveReference gives a",
    changed(() => ({ resolveReference: async () => ({ text: "" }) })),
    /reference.text/,
  ],
  ["resolveReference gives nothing", changed(() => ({ resolveReference: fail })), /threw/],
  ["findSent", changed(() => ({ findSent: async () => undefined })), /that arrived/],
  [
    "catchUp",
    changed(
      (real) => ({ catchUp: async (...all) => (await real.catchUp(...all)).reverse() }),
      discord,
    ),
    /list of ids/,
  ],
  ["typing", changed(() => ({ typing: never })), /typing did not finish/],
  ["a file arrives", changed(() => ({ download: async () => Uint8Array.of(1) })), /other bytes/],
  ["registerCommands", changed(() => ({ registerCommands: fail })), /threw/],
  ["diagnose", changed(() => ({ diagnose: async () => ["fine"] })), /found 'fine'/],
  [
    "secrets stay",
    changed((real, { settings }) => ({
      send: (it) => real.send(it).then(() => settings.botToken),
    })),
    /value of botToken/,
  ],
  [
    "a stalled download",
    changed((real) => ({ download: (file, most) => real.download(file, most) })),
    /aborted download did not finish/,
  ],
  ["a chat that gets", listening(() => ({ moved: undefined })), /moved\(\) was not called/],
  [
    "a chat that gets",
    listening((host) => ({ moved: ({ from, to }) => host.moved({ from: to, to: from }) })),
    /move.from is/,
  ],
  [
    "catchUpNewChats",
    changed(() => ({ catchUpNewChats: async () => [] }), discord),
    /texts is \[\]/,
  ],
  ["a person's edit", editing({ id: "new" }), /edit.message.id is 'new'/],
  ["a person's edit", editing({ sentAt: 1 }), /edit.message.sentAt is 1/],
  [
    "a person's edit",
    listening((host) => ({ edited: (it) => host.edited({ ...it, editedAt: it.editedAt / 1000 }) })),
    /editedAt .* more than a day/,
  ],
  ["an edit that adds", editing({ mentioned: false }), /mentioned is false/],
  [
    "streaming edits",
    withListener((_real, seen) => ({
      edit: (id, part) => seen.host.edited({ message: { id, text: part.content.text } }),
    })),
    /own edit came back/,
  ],
  [
    "a deletion arrives",
    listening((host) => ({ deleted: (it) => host.deleted({ ...it, messageId: "1" }) }), discord),
    /deletion.messageId is '1'/,
  ],
  ["a host that takes no", editing({}), /edited is not a function/],
  ["an invitation", joiningAlways(), /joined against/],
  ["a person's reaction", reacting({ emoji: ":+1:" }), /reaction.emoji is ':\+1:'/],
  ["a person's reaction", reacting({ id: "1" }), /share an id/],
  ["react puts", changed(() => ({ react: async () => {} })), /not among the driver's reactions/],
  ["an emoji that", changed(() => ({ react: fail })), /should throw .* "bad-format"/],
  ["sendFile delivers", uploading(({ file }) => ({ file: { ...file, name: "file" } })), /name is/],
  ["sendFile delivers", uploading(() => ({ content: { text: "" } })), /caption is ''/],
  [
    "sendFile delivers",
    changed((real) => ({
      sendFile: (it, bytes, signal) => real.sendFile(it, Buffer.from(String(bytes)), signal),
    })),
    /other bytes/,
  ],
  ["an image and", uploading(() => ({ content: { text: " " } })), /sendFile threw/],
  ["a caption of", { ...telegram, limits: { textLength: 4096 } }, /caption is too long/],
  ["a file can be", uploading(() => ({ replyToId: undefined })), /file quotes is undefined/],
  ["a file that arrived", changed(() => ({ findSent: async () => undefined })), /that arrived/],
  [
    "a stalled upload",
    changed((real) => ({ sendFile: (it, bytes) => real.sendFile(it, bytes) })),
    /aborted upload did not finish/,
  ],
  ["open gives", { ...telegram, takesRequests: true }, /no handleRequest function/],
  ["open gives", { ...telegram, forAccount: fail }, /forAccount threw Error: broken/],
  ["a request is handled", toyPlugin("webhook", "needs listen"), /answered with 503/],
  ["a request is handled", toyPlugin("webhook", "answers first"), /answered before/],
  ["a request with a wrong", toyPlugin("webhook", "checks no signature"), /was reported/],
  ["a repeated request", toyPlugin("webhook", "reads the clock"), /The copy is .*sentAt/],
  ["after a restart", toyPlugin("polling", "ignores its cursor"), /was not called/],
  ["on an older host", toyPlugin("polling", "needs storage"), /It threw TypeError/],
  ["in a thread under", toyPlugin("webhook", "quotes the root"), /quotes nothing is/],
  ["a failure that the", toyPlugin("webhook", "names no message"), /failure.messageId is ''/],
  ["buttons are shown", toyPlugin("webhook", "", { buttonCount: 4 }), /list of labels/],
  ["buttons are shown", toyPlugin("webhook", "", { buttonLabelLength: 21 }), /list of labels/],
  ["the largest part with", toyPlugin("webhook", "", { buttonTextLength: 101 }), /lost its end/],
  ["every declared type", toyPlugin("webhook", "", { imageBytes: 1001 }), /file was refused/],
  ["every declared type", toyPlugin("webhook", "", { fileTypes: ["text/csv"] }), /was refused/],
];

// The cases that fail by a hang spend their time waiting, so they all wait together.
test.concurrent.each(BROKEN)(
  "%#: a plugin fails “%s …”, and is told the fix",
  async (name, plugin, message) => {
    const { createDriver = DRIVERS[plugin.id] } = plugin;
    const checks = conformanceChecks(plugin, createDriver, { timeoutMs: 4000 });
    const result = await checks.find((check) => check.name.startsWith(name)).run();
    expect(result).toMatchObject({
      status: "failed",
      message: expect.stringMatching(message),
      fix: expect.any(String),
    });
  },
);

test.each(["webhook", "polling"])("without its flaw, the %s toy fails no check", async (kind) => {
  const group = async () => ({ chatId: "room", chatType: "group" });
  const results = await checkPlugin(toyPlugin(kind), () => Object.assign(startToy(), { group }));
  expect(results.filter(({ status }) => status === "failed")).toEqual([]);
});

test("every check is failed by one of those plugins", () => {
  const names = conformanceChecks(telegram, startTelegram).map(({ name }) => name);
  expect(names.filter((name) => !BROKEN.some(([start]) => name.startsWith(start)))).toEqual([]);
});

test("a plugin that cannot connect fails once, and the other checks are skipped", async () => {
  const [first, ...rest] = await checkPlugin({ ...telegram, open: fail }, startTelegram);
  expect(first.status).toBe("failed");
  expect(new Set(rest.map(({ status }) => status))).toEqual(new Set(["skipped"]));
});

test("a driver that lacks a required setting is told so", async () => {
  const [first] = await checkPlugin(telegram, () => ({ say() {}, messages: () => [] }));
  expect(first.message).toBe("The driver's settings have no botToken.");
});

test("under a test runner, a failed check throws its message and its fix", async () => {
  const bodies = [];
  testConformance((_name, body) => bodies.push(body), { ...telegram, open: fail }, startTelegram);
  await expect(bodies[0]({})).rejects.toThrow(/open threw Error: broken\nFix: Return/);
});
