import { join } from "node:path";
import { insert, update } from "@forkline/core";
import Database from "better-sqlite3";
import { beforeEach, expect, test } from "vitest";
import { call, current, lastTurn } from "../forks/support.ts";
import { edit, messageFrom, shareGateway } from "./support.ts";

const gateway = shareGateway(["discord", "telegram", "slack"]);
const { direct, exchange, held, handled, shown, callsFor, nextRequest, store } = gateway;
const script = (...replies) => gateway.world.model.script(...replies);
const file = (word) => ({
  files: [{ name: `${word}.txt`, mediaType: "text/plain", bytes: Buffer.from(word) }],
});

/** Has the model answer without repeating the message. */
function tell(chat, text, options = {}) {
  script("Noted");
  return exchange(chat, text, "Noted", options);
}

async function remove(chat, id) {
  await chat.driver.delete(chat.place, id);
  await handled(chat);
}

/** The tables that have the word. The console, the web chat and exports read only these. */
function tablesWith(word) {
  const db = new Database(join(gateway.world.dataDir, "forkline.db"), { readonly: true });
  const tables = db
    .prepare("SELECT name FROM sqlite_master WHERE sql LIKE '%data TEXT%'")
    .pluck()
    .all();
  const has = (sql) => db.prepare(sql).get(word) !== undefined;
  const found = [
    ...tables.filter((table) => has(`SELECT 1 FROM ${table} WHERE instr(data, ?)`)),
    ...(has("SELECT 1 FROM blobs WHERE instr(CAST(bytes AS TEXT), ?)") ? ["blobs"] : []),
    ...(has("SELECT 1 FROM words WHERE words MATCH ?") ? ["words"] : []),
  ];
  db.close();
  return found;
}

beforeEach(() =>
  gateway.world.model.respondWith(({ purpose }) => (purpose === "title" ? "Title" : undefined)),
);

test.each(["discord", "slack"])(
  "on %s a deleted message and its file leave every fork",
  async (app) => {
    const chat = direct(app);
    const word = `quince${app}`;
    const { id } = await tell(chat, `my password is ${word}`, file(word));
    script(call("search_history", { query: "password" }));
    await tell(chat, "look it up");
    await exchange(chat, "!branch", "Branched");
    expect(await nextRequest(chat)).toContain(word);
    expect(tablesWith(word)).toEqual(["entries", "links", "blobs", "words"]);

    await remove(chat, id);
    expect(tablesWith(word)).toEqual([]);
    expect(await nextRequest(chat)).toMatch(/\(deleted message\).*Noted.*look it up/s);
    await exchange(chat, "!back", "Back in");
    await nextRequest(chat);
    expect(lastTurn(gateway.world).raw).not.toContain(word);
  },
);

test("every version goes: those before an edit or a retry, and the note of an edit", async () => {
  const chat = direct();
  const { id } = await tell(chat, "medlar 1");
  script("Noted", "Noted");
  await callsFor(chat, () => edit(chat, id, "medlar 2"));
  await callsFor(chat, () => chat.say("!retry"));
  await tell(chat, "second");
  await callsFor(chat, () => edit(chat, id, "medlar 3"));
  expect(await nextRequest(chat)).toMatch(/medlar 2.*medlar 3/s);
  await remove(chat, id);
  expect(tablesWith("medlar")).toEqual([]);
  await chat.press(await chat.next("noted your edit"), "Answer again");
  expect((await shown(chat)).join()).toContain("That message was deleted.");
});

test("talk in a group goes from quotes, from overheard lines and with its file", async () => {
  const chat = gateway.world.group("discord");
  const id = await chat.as(2).say("the code is sloe", { mention: false, ...file("sloe") });
  await chat.as(2).say("lunch at one", { mention: false });
  await tell(chat, "what is this", { replyTo: id });
  const unread = await chat.as(2).say("sloe again", { mention: false });
  await handled(chat);
  await remove(chat, id);
  await remove(chat, unread);
  expect(tablesWith("sloe")).toEqual([]);
  expect(await nextRequest(chat)).toMatch(/lunch at one.*what is this/s);
});

test("a message that was only ever quoted goes too", async () => {
  const chat = gateway.world.group("discord");
  const message = { ...messageFrom(chat, "9001", "what is this"), mentioned: true };
  script("Noted");
  await store(chat, {
    kind: "message",
    message: { ...message, replyTo: { messageId: "9000", text: "rowan" } },
  });
  await shown(chat);
  expect(tablesWith("rowan")).toContain("entries");
  await store(chat, { kind: "deletion", deletion: { place: chat.place, messageId: "9000" } });
  await handled(chat);
  expect(tablesWith("rowan")).toEqual([]);
});

test("a waiting message is dropped, and a running turn still finishes", async () => {
  const chat = gateway.world.group("discord");
  const { id, release } = await held(chat, "damson", { text: "Finished" });
  await remove(chat, await chat.as(2).say("waiting damson", file("damson")));
  await remove(chat, id);
  const from = gateway.world.model.requests.length;
  release();
  expect(await shown(chat)).toEqual(["Finished"]);
  await chat.ask("!retry", "The last message was deleted");
  await nextRequest(chat);
  expect(
    gateway.world.model.requests.slice(from).filter(({ raw }) => raw.includes("damson")),
  ).toEqual([]);
  expect(tablesWith("damson")).toEqual([]);
});

test("a deletion that overtakes its message keeps it out", async () => {
  const chat = direct("telegram");
  const deletion = { kind: "deletion", deletion: { place: chat.place, messageId: "9000" } };
  const message = { kind: "message", message: messageFrom(chat, "9000", "elder") };
  expect(await callsFor(chat, () => store(chat, deletion, message))).toBe(0);
  expect(tablesWith("elder")).toEqual([]);
});

test("deleting the command that started a job takes its prompt and title", async () => {
  const chat = direct();
  const { id } = await tell(chat, "!bg check bullace");
  expect(await nextRequest(chat)).toContain("bullace");
  await remove(chat, id);
  // The notice of the job's start is a message of the assistant's, and names the job.
  expect(tablesWith("bullace").filter((table) => table !== "parts" && table !== "links")).toEqual(
    [],
  );
});

test.each([
  ["is still running", "mirabelle"],
  ["has failed", "greengage"],
  ["was resumed", "pawpaw"],
])("the title of a job that %s is not sent once its command is deleted", async (state, word) => {
  const chat = direct();
  const reply = state === "has failed" ? { status: 400 } : { text: "Done" };
  const { id, release } = await held({ say: () => chat.say(`!bg ${word}`) }, word, reply);
  if (state !== "is still running") release();
  if (state === "has failed") await chat.next("did not finish");
  if (state === "was resumed") await tell(chat, "more", { replyTo: (await chat.next("Done")).id });
  await remove(chat, id);
  release();
  await shown(chat);
  expect(await nextRequest(chat)).not.toContain(word);
});

test("a job whose command is deleted while its prompt waits comes to an end", async () => {
  const chat = direct();
  const { store: rows } = gateway.engine.context;
  const { id, answer } = await tell(chat, "!bg jostaberry");
  // The job is put back to its start, and only the reply after the deletion wakes it.
  const [entry] = await rows.find("entries", { kind: "user" }, { newestFirst: true, limit: 1 });
  const { conversationId, inputs } = entry;
  await rows.commit([
    update("entries", entry.id, { inputs: [], blocks: [], text: "" }),
    update("conversations", conversationId, { state: "running", head: undefined }),
    insert("queue", inputs[0]),
  ]);
  await remove(chat, id);
  await chat.say("and?", { replyTo: answer.id });
  await chat.next("You said: (deleted message)");
  await gateway.engine.idle();
  expect(await rows.get("conversations", conversationId)).toMatchObject({
    state: "done",
    title: "Untitled",
  });
});

test("/forget takes one's own message only, and a later reply does not bring it back", async () => {
  const sam = gateway.world.group("telegram");
  const { id, answer } = await tell(sam, "loquat", file("loquat"));
  await sam.ask("/forget", "as a reply");
  await sam.as(2).ask("/forget", "a message of your own", { replyTo: id });
  await sam.ask("/forget", "a message of your own", { replyTo: answer.id });
  expect(tablesWith("loquat")).not.toEqual([]);
  await sam.ask("/forget", "I have forgotten", { replyTo: id });
  await tell(sam, "and this?", { replyTo: id });
  expect(await callsFor(sam, () => edit(sam, id, "loquat again"))).toBe(0);
  expect(tablesWith("loquat")).toEqual([]);
});

test("entries of format 1 can be edited and deleted", async () => {
  const chat = direct();
  const { store: rows } = gateway.engine.context;
  const { id } = await tell(chat, "persimmon", file("persimmon"));
  const last = await tell(chat, "Friday", { replyTo: id });
  const asked = await rows.find("entries", { kind: "user" }, { newestFirst: true, limit: 2 });
  await rows.commit(asked.map((entry) => update("entries", entry.id, { inputs: undefined })));
  await remove(chat, id);
  expect(tablesWith("persimmon")).toEqual([]);
  await callsFor(chat, () => edit(chat, last.id, "Saturday"));
  expect(chat.read(current(chat, last.answer))).toBe("You said: Saturday");
  expect(lastTurn(gateway.world).text).not.toContain("Friday");
});

test("an entry of format 1 goes from the branch that an edit has left it in", async () => {
  const chat = direct();
  const { store: rows } = gateway.engine.context;
  const { id } = await tell(chat, "feijoa 1");
  const [entry] = await rows.find("entries", { kind: "user" }, { newestFirst: true, limit: 1 });
  await rows.commit([update("entries", entry.id, { inputs: undefined })]);
  script("Noted");
  await callsFor(chat, () => edit(chat, id, "feijoa 2"));
  await remove(chat, id);
  expect(tablesWith("feijoa")).toEqual([]);
});
