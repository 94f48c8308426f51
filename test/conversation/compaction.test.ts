import sharp from "sharp";
import { expect, test } from "vitest";
import { gate, startWorld } from "../support/setup.ts";

const filler = (name, tokens) => `${name} ${"abc ".repeat(tokens)}`;
const of = (world, purpose) =>
  world.model.requests.filter((request) => request.purpose === purpose);
const notices = (chat) => chat.messages().filter(({ text }) => /ompact(ed|ing)? the/.test(text));

/** Eight turns of 800 tokens, and a threshold that the next one passes. */
async function nearlyFull({ compaction } = {}) {
  const world = await startWorld();
  const chat = world.direct("telegram");
  for (let turn = 1; turn <= 8; turn++) {
    world.model.script(filler(`answer-${turn}`, 800));
    await chat.ask(`question-${turn}`, `answer-${turn}`);
  }
  await chat.settle();
  await world.reconfigure({ compaction: { thresholdTokens: 7000, ...compaction } });
  return { world, chat };
}

test("one notice is edited with the outcome, the latest turns stay, and the request is valid after a restart too", async () => {
  const { world, chat } = await nearlyFull({ compaction: { model: "claude-haiku-5-5" } });
  const { hold, release } = gate();
  world.model.respondWith(({ purpose }) =>
    purpose === "summary" ? { text: "The gist.", hold } : undefined,
  );
  await chat.ask("question-9", "Compacting the conversation…");
  release();
  await chat.next("question-9");

  const [notice, ...more] = notices(chat);
  const [, before, after] = /^Compacted the conversation \(([\d,]+) → ([\d,]+) tokens\)\.$/.exec(
    notice.text,
  );
  expect([notice.revisions.length, more]).toEqual([2, []]);
  const { text, raw } = of(world, "turn").at(-1);
  expect(text).toMatch(/The gist\..*question-8.*answer-8.*question-9/s);
  expect(text).not.toContain("answer-6");
  expect(Number(before.replace(",", ""))).toBeGreaterThan(7000);
  expect(Math.abs(Number(after.replace(",", "")) - raw.length / 4)).toBeLessThan(400);
  expect(of(world, "summary")[0].body.model).toBe("claude-haiku-5-5");

  await chat.settle();
  await world.killAndStart();
  await chat.ask("question-10");
  expect(of(world, "turn").at(-1).raw.startsWith(raw.slice(0, -2))).toBe(true);
  const [{ id }] = JSON.parse((await world.cli("conversations", "--json")).stdout);
  expect((await world.cli("export", id)).stdout).toContain("answer-1 ");
});

test("notify: false compacts without a word", async () => {
  const { world, chat } = await nearlyFull({ compaction: { notify: false } });
  await chat.ask("question-9");
  expect([of(world, "summary").length, notices(chat)]).toEqual([1, []]);
});

test("the threshold is never above 80% of the model's window", async () => {
  const world = await startWorld({ model: { window: 10_000 } });
  const chat = world.direct("telegram");
  world.model.script({ text: filler("answer-8", 100), inputTokens: 8001 });
  await chat.ask("question-8", "answer-8");
  await chat.ask("question-9");
  expect(of(world, "summary")).toHaveLength(1);
  await chat.ask("/status", "compacts at 8,000");
});

test.each([
  ["fails", { status: 400, message: "No." }, /^Could not compact the conversation\. \S/],
  [
    "is no smaller",
    filler("gist", 9000),
    /^Could not compact the conversation\. The summary was no shorter/,
  ],
  ["frees almost nothing", filler("gist", 4800), /^Compacted/],
])(
  "a summary that %s gives one notice, and is not tried again until the conversation has grown",
  async (_, summary, notice) => {
    const { world, chat } = await nearlyFull();
    world.model.respondWith(({ purpose }) => (purpose === "summary" ? summary : undefined));
    for (const question of ["question-9", "question-10", "question-11"]) await chat.ask(question);
    expect(notices(chat).map(({ text }) => text)).toEqual([expect.stringMatching(notice)]);
    expect(of(world, "turn").at(-1).text.includes("answer-1 ")).toBe(!notice.test("Compacted"));

    world.model.respondWith(undefined);
    world.model.script(filler("grown", 1000));
    await chat.ask("question-12", "grown");
    await chat.ask("question-13");
    expect(of(world, "summary")).toHaveLength(2);
  },
);

test("a prompt that the API finds too long is compacted, in halves where need be, and answered", async () => {
  const world = await startWorld({ model: { window: 5000, modelsApi: false } });
  const chat = world.direct("telegram");
  for (const turn of [1, 2, 3]) {
    world.model.script(filler(`answer-${turn}`, turn === 3 ? 4000 : 900));
    await chat.ask(`question-${turn}`, `answer-${turn}`);
  }
  await chat.ask("question-4");
  expect(notices(chat).map(({ text }) => text)).toEqual([expect.stringMatching(/^Compacted/)]);
  expect(of(world, "summary").length).toBeGreaterThan(1);
  expect(world.model.refused.splice(0).at(-1).message).toContain("too long");
});

test("one message that can never fit is refused, and does not block the next", async () => {
  const world = await startWorld({ apps: ["slack"], model: { window: 5000, modelsApi: false } });
  const chat = world.direct("slack");
  await chat.ask(filler("huge", 6000), /too long/);
  await chat.ask("small");
  expect(of(world, "turn").at(-1).text).not.toContain("abc abc abc");
  world.model.refused.length = 0;
});

test("/compact waits for the running turn, keeps it whole with its tool call, and takes a focus", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  await chat.ask("/compact", "nothing to compact");
  world.model.script(filler("answer-1", 200));
  await chat.ask("question-1", "answer-1");
  const { hold, release } = gate();
  world.model.script(
    { calls: [{ name: "notes", input: { action: "list" } }] },
    { deltas: ["answer", "-2"], hold, holdAfter: 1 },
  );
  await chat.ask("question-2", /^answer$/);
  await chat.say("/compact the dates");
  await chat.ask("/status", "with 1 waiting");
  release();
  await chat.next("Compacted");
  await chat.ask("question-3");

  expect(of(world, "summary")[0].system).toContain("the dates");
  expect(of(world, "turn").at(-1).text).toMatch(
    /^[^?]*A short summary.*question-2.*There are no notes.*answer-2/s,
  );
  expect(of(world, "turn").at(-1).text).not.toContain("question-1");
});

async function holdingItsSummary() {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script({ text: filler("answer-1", 100), inputTokens: 200_000 });
  await chat.ask("question-1", "answer-1");
  world.model.respondWith(({ purpose }) =>
    purpose === "summary" ? { hold: gate().hold } : undefined,
  );
  await chat.ask("question-2", "Compacting");
  return { world, chat };
}

test("a compaction that was stopped is made before the next turn", async () => {
  const { world, chat } = await holdingItsSummary();
  await chat.ask("/stop", /^Stopped\.$/);
  world.model.respondWith(undefined);
  await chat.ask("question-3");
  expect(notices(chat).at(-1).text).toMatch(/^Compacted/);
});

test("a turn that is parked while it compacts leaves no notice that says so", async () => {
  const { world, chat } = await holdingItsSummary();
  for (const tries of [1, 2, 3]) {
    await world.model.until(() => of(world, "summary").length === tries);
    await chat.ask("/status", "Now: ");
    await world.killAndStart();
  }
  await chat.next("three times");
  expect(notices(chat)).toEqual([]);
});

test("an outage of the summary costs no file", async () => {
  const world = await startWorld({ model: { window: 10_000 } });
  const chat = world.direct("telegram");
  world.model.script(`${filler("answer-1", 11_000)}END`);
  await chat.ask("question-1", "END");
  world.model.respondWith(({ purpose }) =>
    purpose === "summary" ? { status: 529, retryAfter: 0 } : undefined,
  );
  const files = [{ name: "bird.txt", mediaType: "text/plain", bytes: Buffer.from("heron") }];
  await chat.ask("question-2", "question-2", { files });
  await chat.settle();
  world.model.respondWith(undefined);
  await chat.ask("question-3");
  expect(of(world, "turn").at(-1).text).toContain("heron");
  world.model.refused.length = 0;
});

test("a full conversation that cannot be summarised goes on without its oldest turns", async () => {
  const world = await startWorld({ model: { window: 5000, modelsApi: false } });
  const chat = world.direct("telegram");
  world.model.respondWith(({ purpose }) =>
    purpose === "summary" ? { text: "and so on and so on", stop: "max_tokens" } : undefined,
  );
  for (const turn of [1, 2, 3, 4]) {
    world.model.script(filler(`answer-${turn}`, turn === 4 ? 1700 : 900));
    await chat.ask(`question-${turn}`, `answer-${turn}`);
  }
  await chat.ask("question-5");
  await chat.next("Could not compact the conversation.");
  const { text } = of(world, "turn").at(-1);
  expect(text).toContain("Earlier messages are left out");
  expect([text.includes("answer-1"), text.includes("answer-4")]).toEqual([false, true]);
  world.model.refused.length = 0;
});

test("small pictures, which count for less than their estimate, leave a size above zero", async () => {
  const world = await startWorld({ config: { model: { provider: "echo" } } });
  const chat = world.direct("telegram");
  const create = { width: 8, height: 8, channels: 3, background: "red" } as const;
  const bytes = await sharp({ create }).png().toBuffer();
  for (const name of ["a.png", "b.png", "c.png", "d.png"]) {
    await chat.ask(name, "You said", { files: [{ name, mediaType: "image/png", bytes }] });
  }
  await chat.ask("And now?");
  const { text } = await chat.ask("/compact", "Compacted the conversation");
  const [before, after] = text.replaceAll(",", "").match(/-?\d+/g).map(Number);
  expect(after).toBeGreaterThan(0);
  expect(after).toBeLessThan(before);
});
