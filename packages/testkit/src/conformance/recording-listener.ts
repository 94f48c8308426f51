import type {
  ButtonPress,
  Channel,
  ChatMove,
  InboundMessage,
  Listener,
  MessageDeletion,
  MessageEdit,
  Reaction,
} from "@forkline/sdk";
import { CheckFailure, show } from "./check.ts";
import type { Deadline } from "./deadline.ts";

/** Calls `listen` once, and records what the plugin reports. */
export class RecordingListener {
  readonly messages: InboundMessage[] = [];
  readonly presses: ButtonPress[] = [];
  readonly moves: ChatMove[] = [];
  readonly edits: MessageEdit[] = [];
  readonly deletions: MessageDeletion[] = [];
  readonly reactions: Reaction[] = [];
  /** The messages that the host could not store. */
  readonly refused: InboundMessage[] = [];
  /** Makes storing the next message fail. */
  refuseNext = false;
  isConnected = false;
  heardBeforeConnected = false;
  signsOfLife = 0;
  /** How `listen` ended, once it has. */
  ending: { error?: unknown; rejected: boolean } | undefined;
  readonly #stop = new AbortController();
  readonly #deadline: Deadline;

  /** An older host's listener has none of the optional methods. */
  constructor(channel: Channel, deadline: Deadline, host: "current" | "older" = "current") {
    this.#deadline = deadline;
    const optional: Partial<Listener> = {
      moved: async (move) => void this.moves.push(move),
      edited: async (edit) => void this.edits.push(edit),
      deleted: async (deletion) => void this.deletions.push(deletion),
      reacted: async (reaction) => void this.reactions.push(reaction),
    };
    const listen = async (): Promise<void> =>
      channel.listen({
        signal: this.#stop.signal,
        connected: () => {
          this.isConnected = true;
        },
        alive: () => void this.signsOfLife++,
        press: async (press) => void this.presses.push(press),
        message: async (message) => this.#take(message),
        ...(host === "current" && optional),
      });
    listen().then(
      () => {
        this.ending = { rejected: false };
      },
      (error: unknown) => {
        this.ending = { error, rejected: true };
      },
    );
  }

  /** Waits for something that the plugin is to report. Fails at once if `listen` has ended. */
  until<T>(look: () => T | undefined | false, otherwise: string): Promise<T> {
    return this.#deadline.until(
      () => {
        const found = look();
        if (!found) this.ensureOpen();
        return found;
      },
      () => otherwise,
    );
  }

  ensureOpen(): void {
    if (!this.ending) return;
    const how = this.ending.rejected ? `threw ${show(this.ending.error)}` : "returned";
    throw new CheckFailure(`Before its signal had aborted, listen ${how}`);
  }

  async close(deadline = this.#deadline): Promise<void> {
    this.#stop.abort();
    await deadline.until(
      () => this.ending,
      () => "listen went on after its signal had aborted",
    );
  }

  #take(message: InboundMessage): void {
    this.heardBeforeConnected ||= !this.isConnected;
    if (!this.refuseNext) return void this.messages.push(message);
    this.refuseNext = false;
    this.refused.push(message);
    throw new Error("The host could not store the message");
  }
}
