/** One queue for each conversation: turns run one at a time within it, and side by side across them. */
import { conversationById } from "../conversations/create.ts";
import { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { commandsOf } from "../feature.ts";
import { APOLOGY } from "../intake/decide.ts";
import { carryOut } from "../intake/outcomes.ts";
import { Conflict, remove, update } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import type { CommandInput, Input, Turn } from "../records/work.ts";
import { admit } from "../routing/admit.ts";
import { Loops } from "../support/loops.ts";
import { beginTurn } from "./begin.ts";
import { parkTurn, runTurn } from "./run.ts";

/** A turn that has been cut off this often may be what crashes the process. */
const MOST_STARTS = 3;
const MOST_FAILURES = 3;

/** A discarded fork still answers what was waiting in it; it just leaves nothing behind. */
const hasEnded = ({ state }: Conversation): boolean =>
  state !== undefined && !["running", "open", "discarded"].includes(state);

export class Runner {
  readonly #core: Core;
  readonly #conversations: Loops;
  readonly #stops = new Map<string, AbortController>();
  /** For each conversation, how often in a row the head of its queue could not be taken up. */
  readonly #failures = new Map<string, number>();

  constructor(core: Core) {
    this.#core = core;
    this.#conversations = new Loops(core, (id) => this.#step(id));
    core.signal.addEventListener("abort", () => {
      for (const stop of this.#stops.values()) stop.abort(core.signal.reason);
    });
    core.journal.on(
      "queue",
      ({ conversationId }) => conversationId && this.#conversations.wake(conversationId),
    );
  }

  /** Takes up what an earlier run left. */
  async recover(): Promise<void> {
    const { store } = this.#core;
    for (const work of [...(await store.find("turns", {})), ...(await store.find("queue", {}))]) {
      this.#conversations.wake(work.conversationId);
    }
  }

  stop(conversationId: string): boolean {
    const stop = this.#stops.get(conversationId);
    stop?.abort(new Error("Stopped."));
    return stop !== undefined;
  }

  ended(): Promise<void> {
    return this.#conversations.ended();
  }

  async #step(conversationId: string): Promise<boolean> {
    const core = this.#core;
    const [unfinished] = await core.store.find("turns", { conversationId });
    const [next] = await core.store.find("queue", { conversationId }, { limit: 1 });
    if (!unfinished && !next) return false;

    const stop = new AbortController();
    this.#stops.set(conversationId, stop);
    try {
      core.signal.throwIfAborted();
      const history = await History.of(core, await conversationById(core, conversationId));
      if (unfinished) {
        await this.#resume(unfinished, history, stop.signal);
      } else if (next?.kind === "command") {
        await this.#runCommand(next, history, stop.signal);
      } else if (next?.kind === "message" && hasEnded(history.conversation)) {
        // It waited for a job to end, or in a fork that has closed since. Now it finds its place.
        await core.journal.commit([remove("queue", next.id), ...(await admit(core, next)).changes]);
      } else if (next) {
        const turn = await beginTurn(core, history, next);
        if (turn) await this.#run(turn, history, stop.signal);
      }
      this.#failures.delete(conversationId);
      return true;
    } catch (error) {
      const passing = core.signal.aborted || error instanceof Conflict;
      if (next && !unfinished && !passing) await this.#failed(next);
      throw error;
    } finally {
      this.#stops.delete(conversationId);
    }
  }

  /** Gives up on an input that fails again and again, so that those behind it are answered. */
  async #failed(input: Input): Promise<void> {
    const core = this.#core;
    const failures = (this.#failures.get(input.conversationId) ?? 0) + 1;
    this.#failures.delete(input.conversationId);
    // Once it has left the queue, its turn counts its own starts.
    if (!(await core.store.get("queue", input.id))) return;
    if (failures < MOST_FAILURES) return void this.#failures.set(input.conversationId, failures);
    const { changes } = await carryOut(core, input, "", { say: APOLOGY });
    await core.journal.commit([remove("queue", input.id), ...changes]);
  }

  async #resume(turn: Turn, history: History, signal: AbortSignal): Promise<void> {
    if (turn.starts >= MOST_STARTS) return parkTurn(this.#core, { turn, history, signal });
    turn.starts += 1;
    await this.#core.journal.commit([update("turns", turn.id, { starts: turn.starts })]);
    await this.#run(turn, history, signal);
  }

  async #run(turn: Turn, history: History, signal: AbortSignal): Promise<void> {
    const core = this.#core;
    try {
      await runTurn(core, { turn, history, signal });
    } catch (error) {
      // Neither a clean stop nor a lost race is a crash, so that start does not count.
      if (core.signal.aborted || error instanceof Conflict) {
        await core.journal.commit([update("turns", turn.id, { starts: turn.starts - 1 })]);
      }
      throw error;
    }
  }

  async #runCommand(input: CommandInput, history: History, signal: AbortSignal): Promise<void> {
    const core = this.#core;
    const command = commandsOf(core).find(({ name }) => name === input.name);
    const outcome = (await command?.runQueued?.(core, input, history, signal)) ?? {};
    const { changes } = await carryOut(core, input, "", outcome);
    await core.journal.commit([remove("queue", input.id), ...changes]);
  }
}
