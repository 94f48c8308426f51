/** One episode's chat on one app: what its person does there, and what the assistant has to show. */
import type { MessageId, Place } from "@forkline/sdk";
import type { SeenMessage } from "@forkline/testkit";
import type { ScriptedReply } from "../../packages/models/test/emulator.ts";
import type { Chat, SayOptions } from "../support/chat.ts";
import type { App, World } from "../support/world.ts";
import { type Findings, noFindings } from "./check.ts";
import { eventually } from "./eventually.ts";
import type { Prompt, Prompts } from "./model.ts";

/** A press or an edit that meets a kill or an outage is lost, so it is repeated after this long. */
const REPEAT_AFTER_MS = 3000;

export interface StageOptions {
  world: World;
  prompts: Prompts;
  patienceMs: number;
  /** Aborts when the run ends. */
  signal: AbortSignal;
  kills(): number;
}

/** Ends an episode that has waited in vain. The stage has the finding. */
export class GaveUp extends Error {}

export class Stage {
  readonly name: string;
  readonly world: World;
  readonly app: App;
  readonly chat: Chat;
  /** How many kills there had been when the present wait began. */
  waitsSince: number | undefined;
  readonly #options: StageOptions;
  readonly #findings = noFindings();
  /** The pattern that each expected message matched, by the message's id. */
  readonly #expected = new Map<string, RegExp>();
  /** The ids of questions that a later copy has taken the place of. */
  readonly #replaced = new Set<string>();
  #repeatedPresses = 0;

  constructor(name: string, chat: Chat, options: StageOptions) {
    this.name = `${chat.app}/${name}`;
    this.world = options.world;
    this.app = chat.app as App;
    this.chat = chat;
    this.#options = options;
  }

  /** A text that no one else writes. The model gives `steps` for it in turn, and then its answer. */
  prompt(...steps: ScriptedReply[]): Prompt {
    return this.#options.prompts.add(steps);
  }

  /** Sends a new prompt, and waits for its answer. */
  async ask(options?: SayOptions, chat = this.chat): Promise<Prompt> {
    const prompt = this.prompt();
    await chat.say(prompt.text, options);
    await this.expect(prompt.answer, chat.place);
    return prompt;
  }

  /** Waits for a message that matches and was not expected before, and checks its place. */
  async expect(pattern: RegExp, place: Place | "anywhere" = this.chat.place): Promise<SeenMessage> {
    const message = await this.until(String(pattern), () => this.#nextMatching(pattern));
    this.#expected.set(message.id, pattern);
    this.ensure(
      place === "anywhere" || message.place.threadId === place.threadId,
      `${pattern} is in the thread ${message.place.threadId}`,
    );
    return message;
  }

  /** Presses a button until none is left. The question's pattern should match its closed text too. */
  async press(question: SeenMessage, label: string): Promise<void> {
    const pattern = this.#expected.get(question.id) ?? /$^/;
    let target = question.id;
    let pressedAt: number | undefined;
    await this.until(`the press of ${label} to count`, () => {
      // Where Telegram shows a question twice, the later copy is the one that gets closed.
      const copy = this.#nextMatching(pattern);
      if (copy) {
        this.#expected.delete(target);
        this.#replaced.add(target);
        target = copy.id;
        this.#expected.set(target, pattern);
      }
      const shown = this.chat.messages().find((one) => one.id === target);
      if (!shown?.buttons?.length) return true;
      if (pressedAt !== undefined && performance.now() - pressedAt < REPEAT_AFTER_MS) return false;
      if (pressedAt !== undefined) this.#repeatedPresses += 1;
      pressedAt = performance.now();
      this.chat.press(shown, label).catch(() => {});
      return false;
    });
  }

  /** Edits a message into a new prompt, until the old answer has been rewritten. */
  async edit(id: MessageId, prompt: Prompt, oldAnswer: SeenMessage): Promise<void> {
    let editedAt = -Infinity;
    const rewritten = await this.until(`the edit to "${prompt.text}" to count`, () => {
      if (!prompt.seen && performance.now() - editedAt >= REPEAT_AFTER_MS) {
        editedAt = performance.now();
        void this.chat.driver.edit?.(this.chat.place, id, prompt.text);
      }
      return this.chat.messages().find((one) => prompt.answer.test(this.chat.read(one)));
    });
    this.#expected.set(rewritten.id, prompt.answer);
    // Where Telegram shows an answer twice, the later copy is the one that gets rewritten.
    const wasCopy = this.app === "telegram" && rewritten.revisions?.includes(oldAnswer.text);
    this.ensure(rewritten.id === oldAnswer.id || wasCopy, "an edit was answered in a new message");
  }

  /** Waits for anything else. If it does not come, the episode ends as unanswered. */
  async until<T>(what: string, look: () => T): Promise<NonNullable<T>> {
    const { kills, patienceMs, signal } = this.#options;
    this.waitsSince = kills();
    const found = await eventually(look, patienceMs, signal);
    this.waitsSince = undefined;
    if (found) return found;
    this.#findings.unanswered.push(`${this.name}: waited for ${what}`);
    throw new GaveUp();
  }

  /** Records something as misplaced, such as words that reached the wrong conversation. */
  ensure(holds: unknown, problem: string): void {
    if (!holds) this.#findings.wrongPlace.push(`${this.name}: ${problem}`);
  }

  /** `doubted` has the ids of the Telegram sends whose outcome the gateway cannot have known. */
  findings(doubted: Set<string>): Findings {
    const findings = structuredClone(this.#findings);
    const isDoubted = (id: string): boolean => this.app === "telegram" && doubted.has(id);
    const mayRepeat = [...this.#expected].filter(([id]) => isDoubted(id)).map(([, one]) => one);
    let latePresses = this.#repeatedPresses;
    for (const { id, text, revisions = [text] } of this.#unexpected()) {
      if (text.includes("no longer active") && !isDoubted(id) && latePresses-- > 0) continue;
      const original = mayRepeat.findIndex((one) => revisions.some((was) => one.test(was)));
      const isExcused = isDoubted(id) || (original >= 0 && mayRepeat.splice(original, 1));
      const line = `${this.name} #${id}: ${text.slice(0, 70)}`;
      findings[isExcused ? "repeatedInDoubt" : "duplicates"].push(line);
    }
    return findings;
  }

  #nextMatching(pattern: RegExp): SeenMessage | undefined {
    return this.#unexpected().find(
      (one) => !this.#replaced.has(one.id) && pattern.test(this.chat.read(one)),
    );
  }

  #unexpected(): SeenMessage[] {
    return this.chat.messages().filter(({ id }) => !this.#expected.has(id));
  }
}
