/**
 * Random chats, checked against a plain picture of them: each conversation is the list of the words
 * said in it, and the updates that it has and that wait for it.
 */
import fc from "fast-check";
import { expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import { CARD, call, OFFER, scene, turns } from "./support.ts";

interface Picture {
  /** `w1` for a person's word and `u2` for an update, in the order that the model must see them. */
  history: string[];
  pending: string[];
  turns: number;
}

const REVISIONS = ["edit", "retry", "undo", "forget", "steer"];
const AT_HOME = [
  "say",
  "job",
  "compact",
  "branch",
  "switch",
  "split",
  "fork",
  "fork",
  ...REVISIONS,
];
const IN_FORK = ["say", "say", "job", "compact", "save", "report", "discard", ...REVISIONS];
const tokensIn = (text: string): string[] => text.match(/\b[wu]\d+\b/g) ?? [];
const blank = (history: string[] = []): Picture => ({
  history: [...history],
  pending: [],
  turns: 0,
});

test("no history is changed by another's, every request is valid, and every update arrives once", async () => {
  const config = { channels: { telegram: { dmPolicy: "open", streaming: false } } };
  const { world, model, engine } = await scene({ config });
  let serial = 0;
  let user = 10;
  let nextReport: string | undefined;
  model.respondWith(({ purpose, system, text, lastText }) => {
    if (purpose === "title") return "Title";
    // A compaction keeps every token, so that the picture need not know where it cut.
    if (purpose === "summary")
      return system.includes("side") ? nextReport : `Kept ${tokensIn(text).join(" ")}`;
    if (lastText.startsWith("task"))
      return call("report_updates", { message: `u${lastText.slice(4)}` });
    // The pivot is offered where it has a history, and answered where it is alone.
    if (lastText.startsWith("pivot") && text.includes("Answered")) return call("offer_split");
    return `Answered, ${"at some length, ".repeat(8)}`;
  });

  async function play(steps: [number, number][]): Promise<void> {
    const chat = world.direct("telegram", user++);
    const homes = [blank()];
    let home = homes[0];
    let fork: Picture | undefined;

    function hear(picture: Picture, word: string): void {
      const news = home.pending.filter((update) => !picture.history.includes(update));
      if (picture === home) home.pending = [];
      picture.history.push(...news, word);
      picture.turns += 1;
    }
    function check({ history }: Picture): void {
      expect(tokensIn(turns(world).at(-1).text)).toEqual(history);
    }
    async function say(): Promise<string> {
      const word = `w${++serial}`;
      const id = await chat.say(word);
      await chat.next("Answered");
      hear(fork ?? home, word);
      check(fork ?? home);
      return id;
    }
    async function answeredAgain(ask: () => unknown): Promise<void> {
      const count = turns(world).length;
      await ask();
      await model.until(() => turns(world).length > count);
      await engine.idle();
      expect(turns(world)).toHaveLength(count + 1);
      check(fork ?? home);
    }
    /** Says something, and then takes it back in one of four ways. */
    async function revise(how: string): Promise<void> {
      const picture = fork ?? home;
      const before = structuredClone(picture);
      const id = await say();
      if (how === "forget") {
        picture.history.pop();
        await chat.ask("!forget", "I have forgotten", { replyTo: id });
        return;
      }
      homes.push(blank(picture.history));
      if (how === "undo") {
        Object.assign(picture, before);
        await chat.ask("!undo", "Took the last");
      } else if (how === "edit") {
        picture.history.splice(-1, 1, `w${++serial}`);
        await answeredAgain(() => chat.driver.edit(chat.place, id, `w${serial}`));
      } else await answeredAgain(() => chat.say("!retry"));
    }
    /** The second word comes while the first one's turn is about to call a tool. */
    async function steer(): Promise<void> {
      const [first, second] = [`w${++serial}`, `w${++serial}`];
      const { hold, release } = gate();
      model.script({ ...call("notes", { action: "list" }), hold });
      await chat.say(first);
      await model.until(() => turns(world).at(-1).lastText === first);
      await chat.say(second);
      await chat.ask("!status", "Now: ");
      release();
      await chat.next("Answered");
      hear(fork ?? home, first);
      hear(fork ?? home, second);
      check(fork ?? home);
    }
    async function switchTo(index: number): Promise<void> {
      await chat.ask(`!switch ${index + 1}`, "Now in");
      home = homes[index];
    }
    async function leave(exit: string): Promise<void> {
      nextReport = `u${++serial}`;
      await chat.ask(`!${exit}`, /^(Saved|Reported|Closed|Discarded) the fork/);
      if (exit === "report" && fork.turns > 0) home.pending.push(nextReport);
      if (exit === "save") {
        home.history = fork.history;
        home.pending = home.pending.filter((update) => !fork.history.includes(update));
      }
      fork = undefined;
    }
    async function split(moves: boolean): Promise<void> {
      const word = `w${++serial}`;
      await chat.press(await chat.ask(`pivot ${word}`, OFFER), moves ? "New thread" : "Stay here");
      await chat.next("Answered");
      hear(home, word);
      if (moves) {
        home = blank([word]);
        homes.push(home);
      }
      check(home);
    }

    await say();
    for (const [pick, choice] of steps) {
      const possible = fork ? IN_FORK : AT_HOME;
      const step = possible[pick % possible.length];
      if (step === "say") await say();
      else if (step === "job") {
        await chat.ask(`!bg task${++serial}`, "Answered");
        home.pending.push(`u${serial}`);
      } else if (step === "compact") {
        await say();
        await chat.ask("!compact", /Compacted|nothing to compact|Could not/);
      } else if (step === "steer") await steer();
      else if (REVISIONS.includes(step)) await revise(step);
      else if (fork) {
        await leave(step);
      } else if (step === "fork") {
        await chat.ask("!fork", CARD);
        fork = blank(home.history);
      } else if (step === "branch") {
        await chat.ask("!branch", "Branched");
        home = blank(home.history);
        homes.push(home);
      } else if (step === "switch") await switchTo(choice % homes.length);
      else if (step === "split") await split(choice % 2 === 0);
      await engine.idle();
    }
    if (fork) await leave("report");
    for (const index of homes.keys()) {
      await switchTo(index);
      await say();
    }
    expect(world.refused()).toEqual([]);
  }

  const step = fc.noBias(fc.tuple(fc.nat(AT_HOME.length * IN_FORK.length - 1), fc.nat(20)));
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), play), {
    seed: 3,
    numRuns: 12,
    endOnFailure: true,
  });
}, 120_000);
