/**
 * The current build opens data that a released build left when it was killed. These tests look only
 * at what people and the model see, so they hold whatever the tables look like now.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { blocksOf } from "../../packages/models/test/emulator/wire.ts";
import type { Chat } from "../support/chat.ts";
import { HOOK_SECRET, jsonLines, PIXEL, TIMES, USERS } from "./support/household.ts";
import { type Restored, restore } from "./support/restore.ts";

let data: Restored;

/** The model calls a tool when a message ends in `use <tool> <JSON>`, and otherwise echoes. */
function restoreFor(name: string, time: string, { start }: { start: boolean }): void {
  beforeAll(async () => {
    data = await restore(name, time);
    data.world.model.respondWith(({ purpose, lastText }) => {
      const [, tool, input] = /use (\w+) (\{.*\})$/.exec(lastText) ?? [];
      return purpose === "turn" && tool ? { calls: [{ name: tool, json: input }] } : undefined;
    });
    if (start) await data.start();
  });
  beforeEach(({ onTestFailed }) =>
    onTestFailed(() => {
      const said = data.world.apps.telegram.messages().slice(-12);
      console.error({ said: said.map(({ text }) => text), logs: data.world.logs.slice(-8) });
    }),
  );
  afterEach(() => {
    expect(data.world.refused()).toEqual([]);
    expect(data.world.logs.filter(({ level }) => level === "error")).toEqual([]);
  });
  afterAll(() => data.close());
}

const requestFor = (text: string) =>
  data.world.model.requests.findLast(
    ({ purpose, lastText }) => purpose === "turn" && lastText.includes(text),
  );

let prompts = 0;
/** Sends a message, and gives the request that the model got for it. */
async function nextRequest(chat: Chat, options = {}) {
  const text = `Prompt number ${++prompts}!`;
  await chat.ask(text, text, options);
  return requestFor(text);
}

const contextOf = async (chat: Chat, options = {}) => (await nextRequest(chat, options)).text;

/** Gives the model's echo of the tool's result. */
async function useTool(chat: Chat, tool: string, input: object) {
  const { id } = await chat.ask(`use ${tool} ${JSON.stringify(input)}`, "You said");
  return (await chat.settle()).find((message) => message.id === id).text;
}

const count = (chat: Chat, text: string) =>
  chat.messages().filter((message) => message.text.includes(text)).length;
const toolRuns = (event: string) =>
  readFileSync(join(data.world.dir, "events.log"), "utf8")
    .split("\n")
    .filter((line) => line === event).length;
const getJson = async (path: string) => (await data.request(path)).json();

describe.each(["format-1"])("data of %s", (name) => {
  describe("before the gateway starts", () => {
    restoreFor(name, TIMES.soonAfter, { start: false });

    test("`conversations` lists every conversation as the released build did", async () => {
      const { stdout } = await data.cli("conversations", "--json");
      expect(JSON.parse(stdout)).toMatchObject(data.recording.conversations);
    });

    test("`export` gives every entry as the released build did", async () => {
      for (const [id, lines] of Object.entries(data.recording.exports)) {
        expect(jsonLines((await data.cli("export", id)).stdout)).toMatchObject(lines);
      }
    }, 180_000);

    test("`pair list` has the waiting code, the grant and both links", async () => {
      expect(JSON.parse((await data.cli("pair", "list", "--json")).stdout)).toMatchObject({
        pending: [{ code: data.recording.codes.pairing, identity: "telegram:1013" }],
        approved: [
          { identity: "slack:U00000014", sameAs: "telegram:1001" },
          { identity: "telegram:1012", name: "Person 12" },
          { identity: "slack:U00000015", sameAs: "telegram:1012" },
        ],
      });
    });
  });

  describe("minutes after the kill", () => {
    restoreFor(name, TIMES.soonAfter, { start: true });

    test("each person's usage and the web chat's history are kept", async () => {
      const { people } = await getJson("/api/usage");
      // The others have work in flight, which has cost more tokens by now.
      const idle = data.recording.usage.people.filter(({ personId }) =>
        ["lee", "kim", "telegram:1004", "telegram:1012"].includes(personId),
      );
      expect(idle).toHaveLength(4);
      for (const usage of idle) expect(people).toContainEqual(expect.objectContaining(usage));
      expect(await getJson("/api/chat/messages")).toMatchObject(data.recording.webchat);
      const { items } = await getJson("/api/chat/conversation");
      for (const { id, text } of data.recording.webchat.messages) {
        expect(items).toContainEqual(expect.objectContaining({ id, text }));
      }
    });

    test("the waiting approval runs its tool once, and the message behind it is answered", async () => {
      const topic = data.chatAt(data.recording.places.topic);
      await topic.ask("!status", "1 waiting");
      expect(toolRuns("stamp waiting")).toBe(0);
      await topic.press(data.oldMessage(topic, "Run stamp?"), "Allow");
      await topic.next("Stamped waiting");
      await topic.next("And after the stamp?");
      await topic.settle();
      expect(toolRuns("stamp waiting")).toBe(1);
      expect(count(topic, "Run stamp?")).toBe(1);
      expect(requestFor("And after the stamp?").text).toMatch(/sloe.*Stamped waiting/s);
    });

    test("the approval that a worker waited for runs its tool once", async () => {
      const topic = data.chatAt(data.recording.places.workerTopic);
      await topic.press(data.oldMessage(topic, "Run stamp for clerk?"), "Allow");
      await topic.next("You said: You said: Stamped deed");
      expect(toolRuns("stamp deed")).toBe(1);
    });

    test("the tool that was running is not run again, and its outcome is unknown", async () => {
      await data.chatAt(data.recording.places.toolTopic).next("Outcome unknown");
      expect(toolRuns("wait never")).toBe(0);
    });

    test("the cut answer replaces its preview, and the queued message and command follow", async () => {
      const chat = data.direct(USERS.answerCut);
      await chat.next("You said: And a poem?");
      await chat.next(/ompact/);
      const preview = data.oldMessage(chat, "Once upon");
      expect(await chat.settle()).toMatchObject([
        { id: preview.id, text: "You said: Tell a story" },
        { text: "You said: And a poem?" },
        { text: expect.stringMatching(/ompact/) },
      ]);
    });

    test("the unhandled message is answered with its file", async () => {
      const chat = data.direct(USERS.unhandled);
      await chat.next("Read this.");
      expect(await chat.settle()).toHaveLength(1);
      expect(requestFor("Read this.").text).toContain("Meet at the windmill.");
    });

    test("the unsent part goes out once, without asking the model again", async () => {
      const chat = data.direct(USERS.unsent);
      await chat.next("The parcel is at the depot.");
      expect(await chat.settle()).toHaveLength(1);
      expect(requestFor("my parcel")).toBeUndefined();
    });

    test("the failed part stays unsent until it is retried", async () => {
      const chat = data.direct(USERS.failed);
      expect(await chat.settle()).toEqual([]);
      const failures = await getJson("/api/failures");
      expect(failures).toMatchObject([
        { text: "The invoice is overdue.", reason: expect.stringContaining("blocked") },
      ]);
      const path = `/api/failures/${encodeURIComponent(failures[0].id)}/retry`;
      expect((await data.request(path, { method: "POST" })).status).toBe(204);
      await chat.next("The invoice is overdue.");
    });

    test("the running job ends without a second ping, and the reply that waited opens a fork", async () => {
      const chat = data.direct(USERS.jobRunning);
      await chat.next("You are in the fork");
      await chat.next("Which train?");
      expect(requestFor("Which train?").text).toContain("Read the timetable");
      expect(count(chat, "Halfway through")).toBe(1);
      expect((await getJson("/api/jobs")).runs).toContainEqual(
        expect.objectContaining({ title: "Read the timetable", state: "done" }),
      );
    });

    test("a home goes on with its history, files and notes, and reads its update once", async () => {
      const sam = data.direct(USERS.sam);
      const { text, body } = await nextRequest(sam);
      expect(text).toMatch(/blue tent.*quince.*Eleven stamps.*from the web.*from Slack.*ferry/s);
      expect(text).toContain("Allergic to kiwi");
      expect(text).not.toMatch(/Lisbon|damson|medlar/);
      const images = body.messages
        .flatMap(({ content }) => blocksOf(content))
        .filter(({ type }) => type === "image");
      expect(images).toMatchObject([{ source: { media_type: "image/png", data: PIXEL } }]);
      expect((await contextOf(sam)).match(/Book the ferry/g)).toHaveLength(1);
    });

    test("a call that was allowed with Always runs unasked", async () => {
      const sam = data.direct(USERS.sam);
      expect(await useTool(sam, "stamp", { label: "always" })).toContain("Stamped always");
    });

    test("search finds old text for its own person or group only", async () => {
      const search = (chat: Chat, query: string) => useTool(chat, "search_history", { query });
      const group = data.chatAt(data.recording.places.group);
      expect(await search(data.direct(USERS.sam), "lisbon")).toContain("Only the branch knows");
      expect(await search(data.direct(USERS.paired), "loquat")).toContain("My word is loquat");
      expect(await search(data.direct(USERS.paired), "lisbon")).toContain("Nothing was found");
      expect(await search(data.direct(USERS.sam), "sloe")).toContain("Nothing was found");
      await group.ask('use search_history {"query":"sloe"}', "The topic's word is sloe");
    });

    test("a person who was named later keeps what they had under their identity", async () => {
      const lee = data.direct(USERS.lee);
      expect(await contextOf(lee)).toContain("Marigold");
      expect(await useTool(lee, "notes", { action: "list" })).toContain("1. From Leith");
      // Lee's own message, unlike its answer, was indexed under the identity.
      const found = await useTool(lee, "search_history", { query: "marigold" });
      expect(found).toContain("Person 3: My boat");
    });

    test("a branch keeps its history and its model", async () => {
      const sam = data.direct(USERS.sam);
      await sam.ask("/switch Trip", "Trip");
      const { text, body } = await nextRequest(sam);
      expect(text).toMatch(/quince.*Lisbon/s);
      expect(body.model).toBe("claude-haiku-5-5");
      await sam.ask("/back", "Home");
    });

    test("a button of the finished job opens a fork with the job's history", async () => {
      const sam = data.direct(USERS.sam);
      await sam.press(data.oldMessage(sam, "Book the ferry?"), "Yes");
      await sam.next("You are in the fork");
      await sam.next("Yes");
      expect(await contextOf(sam)).toMatch(/Look into ferries.*Asked\./s);
      await sam.ask("/discard", /discarded the fork/i);
    });

    test("the open fork goes on, and its card's Save makes it the main conversation", async () => {
      const kim = data.direct(USERS.kim);
      const inFork = await contextOf(kim);
      expect(inFork).toMatch(/damson.*herons.*badgers/s);
      expect(inFork).toContain("The gist of it.");
      expect(inFork).not.toMatch(/\beels|voles|otters/);
      await kim.press(data.oldMessage(kim, "You are in the fork"), "Save");
      await kim.next("Saved the fork");
      expect(await contextOf(kim)).toContain("badgers");
    });

    test("a reply to the fork that went idle opens it again", async () => {
      const kim = data.direct(USERS.kim);
      const replyTo = data.oldMessage(kim, "otters").id;
      const context = await contextOf(kim, { replyTo });
      expect(context).toMatch(/damson.*otters/s);
      expect(context).not.toContain("badgers");
    });

    test("a compacted conversation goes on from its summary", async () => {
      const context = await contextOf(data.direct(USERS.compacted));
      expect(context).toMatch(/The gist of it.*The last exchange/s);
      expect(context).not.toContain("tangerine");
    });

    test("the split offer moves its message and file to a new conversation", async () => {
      const chat = data.direct(USERS.splitOffered);
      await chat.press(data.oldMessage(chat, "a new subject"), "New thread");
      await chat.next("You said: How do lifts work?");
      const { text } = requestFor("How do lifts work?");
      expect(text).toContain("Otis, 1853.");
      expect(text).not.toContain("bicycles");
      await chat.ask("/back", "Back in");
      expect(await contextOf(chat)).toContain("bicycles");
    });

    test("a split that was made unasked can be undone", async () => {
      const chat = data.direct(USERS.splitUnasked);
      await chat.press(data.oldMessage(chat, "Continuing in a new thread"), "Undo");
      await chat.next("You said");
      expect(await contextOf(chat)).toMatch(/Subject 8.*Subject 9/s);
    });

    test("the turn that Stay here queued answers its message where it is", async () => {
      const chat = data.direct(USERS.splitDeclined);
      await chat.next("You said: The person chose to stay");
      expect(requestFor("chose to stay").text).toContain("Why is the sea salty?");
    });

    test("a ping budget that was spent is still spent", async () => {
      const headers = { authorization: `Bearer ${HOOK_SECRET}` };
      const { model } = data.world;
      model.script({ calls: [{ name: "ping_user", input: { message: "Failed again." } }] }, "End.");
      await data.request("/hooks/deploy", { method: "POST", headers });
      const { body } = await model.until(() =>
        model.requests.find(({ raw }) => raw.includes("Failed again.")),
      );
      expect(body.messages.at(-1).content).toMatchObject([{ is_error: true }]);
    });

    test("a group keeps its history, its reply mode and what it overheard", async () => {
      const { group, branchTopic } = data.recording.places;
      const context = await contextOf(data.chatAt(group, USERS.kim));
      expect(context).toMatch(/medlar.*bring plums/s);
      expect(context).not.toMatch(/quince|Sunday/);
      await data.chatAt(group).ask("!status", "Reply mode: off");
      // The assistant opened this topic, so it answers there without a mention.
      const inBranch = await contextOf(data.chatAt(branchTopic), { mention: false });
      expect(inBranch).toMatch(/medlar.*Sunday/s);
    });

    test.each([
      ["named in the config", USERS.linkedToSam, "quince"],
      ["known only by identity", USERS.linkedToPaired, "loquat"],
    ])("an identity linked to a person %s reaches their conversation", async (_, user, word) => {
      expect(await contextOf(data.world.direct("slack", user))).toContain(word);
    });

    test("the link that waited for confirmation can be allowed", async () => {
      const paired = data.direct(USERS.paired);
      const other = data.world.direct("slack", USERS.linkUnconfirmed);
      await paired.press(data.oldMessage(paired, `slack:${other.from}`), "Allow");
      await other.next("Linked.");
      expect(await contextOf(other)).toContain("loquat");
    });

    test("the unused link code can be redeemed", async () => {
      const lee = data.direct(USERS.lee);
      const other = data.world.direct("slack", USERS.linkCodeHolder);
      await other.ask(`!link ${data.recording.codes.link}`, "Now confirm");
      await lee.press(await lee.next(`slack:${other.from}`), "Allow");
      await other.next("Linked.");
      expect(await contextOf(other)).toContain("Marigold");
    });

    test("the pairing code lets its stranger in, and a grant can be revoked", async () => {
      const stranger = data.direct(USERS.pairing);
      await stranger.ask("Not yet", data.recording.codes.pairing);
      expect((await data.cli("pair", "approve", data.recording.codes.pairing)).status).toBe(0);
      await stranger.ask("Now I am in", "You said: Now I am in");
      expect((await data.cli("pair", "revoke", "telegram:1012")).status).toBe(0);
      await data.world.direct("slack", USERS.linkedToPaired).ask("Still in?", "pairing code");
    });

    test("the reminders and the routine are planned, and none has fired", async () => {
      expect((await getJson("/api/jobs")).planned).toMatchObject([
        { prompt: "Water the fern", at: Date.parse("2026-03-03T07:00Z") },
        { prompt: "Put the bins out", at: Date.parse("2026-03-03T07:30Z"), cron: "30 7 * * 2" },
        { name: "briefing", at: Date.parse("2026-03-03T08:00Z") },
      ]);
      await data.direct(USERS.sam).ask("!jobs", /Water the fern.*Put the bins out/s);
    });
  });

  describe("a day after the kill", () => {
    restoreFor(name, TIMES.nextDay, { start: true });

    test.each([
      ["reminder", USERS.sam, "Water the fern"],
      ["weekly reminder", USERS.sam, "Put the bins out"],
      ["routine", USERS.kim, "Give the briefing"],
    ])("the missed %s fires once, and says that it is late", async (_, user, prompt) => {
      const chat = data.direct(user);
      await chat.next(new RegExp(`This is late.*${prompt}`, "s"));
      await chat.settle();
      expect(count(chat, prompt)).toBe(1);
    });

    test("what repeats is planned again", async () => {
      expect((await getJson("/api/jobs")).planned).toMatchObject([
        { name: "briefing", at: Date.parse("2026-03-04T08:00Z") },
        { prompt: "Put the bins out", at: Date.parse("2026-03-10T07:30Z") },
      ]);
    });

    test("the approval has expired, and the message behind it is answered", async () => {
      const topic = data.chatAt(data.recording.places.topic);
      await topic.next("And after the stamp?");
      expect(toolRuns("stamp waiting")).toBe(0);
    });

    test("the open fork goes idle, and its card loses its buttons", async () => {
      const kim = data.direct(USERS.kim);
      const { id } = data.oldMessage(kim, "You are in the fork");
      await kim.driver.until(() => !kim.messages().find((card) => card.id === id).buttons?.length);
      const context = await contextOf(kim);
      expect(context).toContain("A short summary.");
      expect(context).not.toContain("badgers");
    });
  });
});
