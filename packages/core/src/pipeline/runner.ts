/** One queue for each conversation: turns run one at a time within it, and side by side across them. */
import { accountOf, untilOpened } from "../channels/accounts.ts";
import { recordResult } from "../conversations/turn-result.ts";
import { changesOf } from "../delivery/compose.ts";
import type { QueuedCommand } from "../kernel/command.ts";
import type { ModelRuntime } from "../kernel/context.ts";
import { decideAndWait, withCleanUp } from "../kernel/effects.ts";
import { commandNamed } from "../kernel/feature.ts";
import { History } from "../kernel/history.ts";
import { Loops } from "../kernel/loops.ts";
import { remove, take, update } from "../ports/changes.ts";
import { Conflict } from "../ports/store.ts";
import { stateOf, takesMessages } from "../records/conversations.ts";
import type { Input, Turn } from "../records/inputs.ts";
import { admit } from "../routing/admit.ts";
import { claimAndStep } from "./claim.ts";
import { APOLOGY } from "./intake/decisions.ts";
import { beginTurn } from "./turns/begin.ts";
import { parkTurn, runTurn } from "./turns/run.ts";

/** A turn that has been cut off this often may be what crashes the process. */
const MOST_STARTS = 3;
const MOST_FAILURES = 3;

const stopped = (): Error => new Error("Stopped.");

async function runCommand(runtime: ModelRuntime, queued: QueuedCommand): Promise<void> {
  const { input } = queued;
  const command = commandNamed(runtime, input.name);
  const changes = await decideAndWait(runtime, input.id, async ({ need }) => {
    const outcome = await command?.runQueued?.({ ...runtime, need }, queued);
    return changesOf(runtime, input, outcome ?? {});
  });
  await runtime.commit([...take("queue", input.id), ...changes]);
}

async function run(
  runtime: ModelRuntime,
  turn: Turn,
  history: History,
  signal: AbortSignal,
): Promise<void> {
  try {
    await runTurn(runtime, turn, history, signal);
  } catch (error) {
    // Neither a clean stop nor a lost race is a crash, so that start does not count.
    if (runtime.signal.aborted || error instanceof Conflict) {
      await runtime.commit([update("turns", turn.id, { starts: turn.starts - 1 })]);
    }
    throw error;
  }
}

/** The conversation's lease is held, so whoever began this turn is no longer running it. */
async function resume(
  runtime: ModelRuntime,
  turn: Turn,
  history: History,
  signal: AbortSignal,
): Promise<void> {
  if (turn.starts >= MOST_STARTS) return parkTurn(runtime, turn, history, signal);
  turn.starts += 1;
  await runtime.commit([update("turns", turn.id, { starts: turn.starts })]);
  await run(runtime, turn, history, signal);
}

async function takeUp(
  runtime: ModelRuntime,
  input: Input,
  history: History,
  signal: AbortSignal,
): Promise<void> {
  if (input.kind === "command") return runCommand(runtime, { input, history, signal });
  if (input.kind === "message" && !takesMessages(history.conversation)) {
    // The message waited for a job to end, or in a fork that has closed since. It is routed again.
    const { changes } = await admit(runtime, { ...input, stopped: undefined });
    return runtime.commit([...take("queue", input.id), ...changes]);
  }
  const turn = await beginTurn(runtime, history, input);
  if (turn) await run(runtime, turn, history, signal);
}

/** A message can be routed to a conversation in the moment that it is erased. It is routed again. */
async function leaveErased(runtime: ModelRuntime, turn?: Turn, input?: Input): Promise<void> {
  const routed = input?.kind === "message" ? await admit(runtime, input) : undefined;
  await runtime.commit([
    ...(turn ? take("turns", turn.id) : []),
    ...(input ? take("queue", input.id) : []),
    ...(routed?.changes ?? []),
  ]);
}

export class Runner {
  readonly #runtime: ModelRuntime;
  readonly #conversations: Loops;
  /** For each conversation that is at work, the controller that stops that work. */
  readonly #stops = new Map<string, AbortController>();
  /** For each conversation, how often in a row the head of its queue could not be taken up. */
  readonly #failures = new Map<string, number>();

  constructor(runtime: ModelRuntime) {
    const { events } = runtime;
    this.#runtime = runtime;
    this.#conversations = new Loops(runtime, (id) =>
      claimAndStep(runtime, id, (owner) => this.#step(owner, id)),
    );
    events.on("inputQueued", ({ conversationId }) => this.#conversations.wake(conversationId));
    events.on("stopRequested", ({ conversationId: id }) => this.#stops.get(id)?.abort(stopped()));
  }

  /** Wakes every conversation that has unfinished work. Each waits for its lease. */
  async recover(): Promise<void> {
    const { store } = this.#runtime;
    this.#conversations.retryNow();
    // The queue is read first, so an input that becomes a turn between the reads is still found.
    const queued = await store.find("queue", {});
    for (const work of [...(await store.find("turns", {})), ...queued]) {
      this.#conversations.wake(work.conversationId);
    }
  }

  ended(): Promise<void> {
    return this.#conversations.ended();
  }

  async #step(runtime: ModelRuntime, conversationId: string): Promise<boolean> {
    // The controller exists before the rows are read, so a stop is seen as an event or in its row.
    const stop = new AbortController();
    this.#stops.set(conversationId, stop);
    const abandon = (): void => stop.abort(runtime.signal.reason);
    runtime.signal.addEventListener("abort", abandon);
    let next: Input | undefined;
    try {
      const [unfinished] = await runtime.store.find("turns", { conversationId });
      if (!unfinished) [next] = await runtime.store.find("queue", { conversationId }, { limit: 1 });
      const work = unfinished ?? next;
      if (!work) return false;
      if (work.stopped) stop.abort(stopped());
      if (accountOf(runtime, work.route)?.isOpening) {
        // How an answer is shown depends on what its channel can do. The rows are then read again.
        await untilOpened(runtime, [work.route], runtime.signal);
        return true;
      }
      runtime.signal.throwIfAborted();
      const conversation = await runtime.store.get("conversations", conversationId);
      if (!conversation) return await leaveErased(runtime, unfinished, next).then(() => true);
      const history = await History.load(runtime, conversation);
      if (unfinished) await resume(runtime, unfinished, history, stop.signal);
      else if (next) await takeUp(runtime, next, history, stop.signal);
      this.#failures.delete(conversationId);
      return true;
    } catch (error) {
      const isPassing = runtime.signal.aborted || error instanceof Conflict;
      if (next && !isPassing) await this.#countFailure(runtime, next);
      throw error;
    } finally {
      this.#stops.delete(conversationId);
      runtime.signal.removeEventListener("abort", abandon);
    }
  }

  /** Gives up on an input that fails again and again, so that those behind it are answered. */
  async #countFailure(runtime: ModelRuntime, input: Input): Promise<void> {
    const failures = (this.#failures.get(input.conversationId) ?? 0) + 1;
    this.#failures.delete(input.conversationId);
    // Once the input has left the queue, its turn counts its own starts.
    if (!(await runtime.store.get("queue", input.id))) return;
    if (failures < MOST_FAILURES) return void this.#failures.set(input.conversationId, failures);
    const apology = await changesOf(runtime, input, { say: APOLOGY });
    // A conversation that runs only this input would otherwise count as running for good.
    const conversation = await runtime.store.get("conversations", input.conversationId);
    const isLeftRunning = conversation && stateOf(conversation) === "running";
    const problem = "The turn could not be started. The log has the reason.";
    const failed = [
      ...(isLeftRunning
        ? [update("conversations", conversation.id, { state: "failed", problem })]
        : []),
      ...(input.kind === "message" ? recordResult([input], { turnId: input.id, problem }) : []),
    ];
    await runtime.commit(
      await withCleanUp(runtime, input.id, [remove("queue", input.id), ...failed, ...apology]),
    );
  }
}
