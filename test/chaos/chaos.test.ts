import { expect, test } from "vitest";
import type { App, World } from "../support/world.ts";
import { check, faultsIn, type Shown } from "./check.ts";
import type { Asked } from "./people.ts";
import { Chaos } from "./run.ts";
import { forgetWork } from "./sabotage.ts";
import { partText } from "./wording.ts";

const SHORT = { seed: 1, kills: 4, rateLimits: "brief", outageMs: 500 } as const;

test("a short chaos run loses, misplaces and repeats nothing", { timeout: 240_000 }, async () => {
  const report = await Chaos.run({
    ...SHORT,
    messages: 100,
    patienceMs: 60_000,
    episodes: "one app",
  });
  expect(faultsIn(report.findings)).toEqual([]);
  expect(report).toMatchObject({ messages: 100, kills: 4, refused: [] });
  expect(Math.min(...Object.values(report.episodes))).toBeGreaterThan(0);
  expect(report.faults["locked database"]).toBeGreaterThan(0);
});

test("it fails when unfinished work is wiped after each kill", { timeout: 240_000 }, async () => {
  let wiped = 0;
  const sabotage = async (world: World): Promise<void> => {
    wiped += await forgetWork(world);
  };
  const plan = { ...SHORT, messages: 130, patienceMs: 12_000, sabotage };
  const { findings } = await Chaos.run({ ...plan, episodes: "nowhere" });
  expect(wiped).toBeGreaterThan(0);
  expect(findings.unanswered).not.toEqual([]);
});

type Parts = [Shown, Shown, Shown];

const place = { chatId: "chat", chatType: "group" } as const;

/** Two questions under `first`, answered in two parts and in one. */
function exchange(app: App): { asked: Asked[]; shown: Parts } {
  const asked = [1, 2].map(
    (number): Asked => ({
      app,
      place,
      mode: "first",
      from: "sam",
      number,
      id: `q${number}`,
    }),
  );
  const part = (number: number, index: number, of: number): Shown => ({
    app,
    place,
    id: `a${number}.${index}`,
    text: partText(app, { covers: [number], call: 1, part: index, of }).join(""),
    replyToId: index === 1 ? `q${number}` : undefined,
    inDoubt: false,
  });
  return { asked, shown: [part(1, 1, 2), part(1, 2, 2), part(2, 1, 1)] };
}

test.each<[string, App, (shown: Parts) => Shown[], string[]]>([
  ["nothing", "discord", (shown) => shown, []],
  ["a missing answer", "discord", ([a, b]) => [a, b], ["unanswered"]],
  ["a missing part", "discord", ([a, , c]) => [a, c], ["unanswered", "duplicates"]],
  [
    "a preview left as it was",
    "discord",
    ([a, b, c]) => [a, b, { ...c, text: c.text.slice(0, -4) }],
    ["unanswered", "duplicates"],
  ],
  [
    "another thread",
    "discord",
    ([a, b, c]) => [a, b, { ...c, place: { ...place, threadId: "t" } }],
    ["wrongPlace"],
  ],
  ["swapped parts", "discord", ([a, b, c]) => [b, a, c], ["wrongOrder", "wrongOrder"]],
  ["swapped answers", "discord", ([a, b, c]) => [c, a, b], ["wrongOrder"]],
  ["a second quote", "discord", ([a, b, c]) => [a, { ...b, replyToId: "q1" }, c], ["modeBreaches"]],
  [
    "a copy in doubt",
    "discord",
    ([a, ...rest]) => [{ ...a, inDoubt: true }, a, ...rest],
    ["duplicates"],
  ],
  ["a copy in doubt", "telegram", ([a, ...rest]) => [{ ...a, inDoubt: true }, a, ...rest], []],
  ["a copy with no doubt", "telegram", ([a, ...rest]) => [{ ...a }, a, ...rest], ["duplicates"]],
])("given %s on %s, the checker finds what is wrong", (_, app, spoil, kinds) => {
  const { asked, shown } = exchange(app);
  const faults = faultsIn(check(asked, spoil(shown)));
  expect(faults.map((line) => line.split(" ")[0])).toEqual(kinds);
});
