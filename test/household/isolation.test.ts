/**
 * People write in DMs and groups while chats change their assistant. Each word that they write is
 * unique, and the test notes whose it is. No request may hold the words of two owners.
 */
import { FEATURES } from "@forkline/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toolsIn } from "../tools/support.ts";
import { ASSISTANTS, order, startHousehold } from "./support.ts";

const NAMES = { default: "Forkline", home: "Hugo", work: "Ada" };
const TOOLS = { default: ["whoami"], home: ASSISTANTS.home.tools, work: ASSISTANTS.work.tools };
const OWN_TOOLS = [...new Set(Object.values(TOOLS).flat())];
const RESULTS = { deploy: "deployed", lights: "switched" };
const WORD = /memo\d+x/g;

/** Each action gets a new word, which belongs to the chat's assistant of the moment. */
const ACTIONS = {
  say: ({ tell }, chat, word) => tell(chat, `topic ${word}`),
  overhear: ({ tell }, chat, word) => tell(chat, `topic ${word}`, { mention: false }),
  file: ({ tell }, chat, word) =>
    tell(chat, "a file", {
      files: [{ name: "list.txt", mediaType: "text/plain", bytes: Buffer.from(word) }],
    }),
  note: ({ use }, chat, word) => use(chat, "notes", { action: "add", text: word }),
  search: ({ use }, chat) => use(chat, "search_history", { query: "topic" }),
  remind: ({ use }, chat, word) =>
    use(chat, "schedule", { action: "add", prompt: word, cron: "0 0 1 1 *" }),
  reminders: ({ use }, chat) => use(chat, "schedule", { action: "list" }),
  tool: ({ use }, chat, _word, pick) => use(chat, pick % 2 ? "deploy" : "lights"),
  worker: ({ use }, chat, word, pick) =>
    use(chat, "helper", { input: order(pick % 2 ? "deploy" : "lights", { word }) }),
  job: ({ tell }, chat, word) => tell(chat, `!bg topic ${word}`),
  command: ({ tell }, chat, _word, pick) =>
    tell(chat, ["!new", "!back", "!fork", "!save", "!report", "!compact", "!retry"][pick % 7]),
};

const step = fc.record({
  action: fc.constantFrom(...Object.keys(ACTIONS), "say", "note", "search", "rebind", "rebind"),
  chat: fc.nat(),
  pick: fc.nat(),
});

async function play(seed, length, options?) {
  const config = { assistant: { tools: TOOLS.default }, split: { enabled: false } };
  const household = await startHousehold(["telegram", "discord"], config, options);
  const { world } = household;
  // Sam's two DMs are one party, since one assistant may share what it knows between them.
  const chats = [
    { chat: world.direct("telegram"), party: "sam" },
    { chat: world.direct("discord"), party: "sam" },
    { chat: world.direct("telegram", 2), party: "kim" },
    { chat: world.group("telegram"), party: "family" },
    { chat: world.group("telegram"), party: "team" },
  ].map((each, index) => ({ ...each, assistant: Object.keys(NAMES)[index % 3] }));
  for (const { chat, assistant } of chats) await household.bind(chat, assistant);

  const owners = new Map();
  const violations = [];
  const steps = fc.sample(fc.noBias(step), { seed, numRuns: length });
  for (const [index, { action, chat: number, pick }] of steps.entries()) {
    const place = chats[number % chats.length];
    if (action === "rebind") {
      place.assistant = Object.keys(NAMES)[pick % 3];
      await household.bind(place.chat, place.assistant);
      continue;
    }
    const { chat, party, assistant } = place;
    const word = `memo${index}x`;
    owners.set(word, `${assistant} with ${party}`);
    const from = world.model.requests.length;
    const speaker = chat.place.chatType === "direct" ? chat : chat.as(1 + (pick % 2));
    await ACTIONS[action](household, speaker, word, pick);
    for (const request of world.model.requests.slice(from)) {
      const found = foreignParts(request, assistant, owners.get(word), owners);
      violations.push(
        ...found.map((what) => `step ${index}, ${action}, ${owners.get(word)}: ${what}`),
      );
    }
  }
  return { violations, steps, requests: world.model.requests };
}

function foreignParts(request, assistant, owner, owners) {
  const { raw, text, system, purpose } = request;
  const lacking = OWN_TOOLS.filter((name) => !TOOLS[assistant].includes(name));
  const isOwnPrompt = [NAMES[assistant], "the helper"].some((name) =>
    system.startsWith(`You are ${name}`),
  );
  return [
    ...[...new Set(`${raw} ${text}`.match(WORD))]
      .filter((word) => owners.get(word) !== owner)
      .map((word) => `${word} of ${owners.get(word)}`),
    ...toolsIn(request).filter((name) => lacking.includes(name)),
    ...lacking.filter((name) => RESULTS[name] && text.includes(RESULTS[name])),
    ...(purpose === "turn" && !isOwnPrompt ? ["another assistant's prompt"] : []),
  ];
}

test("no request holds words, notes, files or tools of another assistant or another DM", async () => {
  const { violations, steps, requests } = await play(Number(process.env.SEED ?? 15), 140);
  expect(violations).toEqual([]);
  // The run has to have reached everything that could leak.
  expect(new Set(steps.map(({ action }) => action)).size).toBe(Object.keys(ACTIONS).length + 1);
  for (const seen of [/Your notes on this person/, /Your notes on this group/, /, in ".*memo/]) {
    expect(
      requests.some(({ text }) => seen.test(text)),
      String(seen),
    ).toBe(true);
  }
}, 180_000);

test("the check notices a feature that remembers across conversations", async () => {
  let lastWords = [];
  const leaking = {
    name: "leaking",
    async beforeTurn(_ctx, _history, { inputs }) {
      const preface = lastWords;
      lastWords = inputs.map(({ text }) => text);
      return { preface };
    },
  };
  const { violations } = await play(15, 12, { features: [...FEATURES, leaking] });
  expect(violations).toContainEqual(expect.stringMatching(/: memo\d+x of /));
});
