import type { Channel, Invitation } from "@forkline/sdk";
import { CheckFailure, show } from "./check.ts";
import type { Deadline } from "./deadline.ts";
import { Recorder } from "./recorder.ts";

/** Calls `listen` once, and records what the plugin reports. */
export class RecordingListener extends Recorder {
  readonly invitations: Invitation[] = [];
  /** The people whose invitations the host accepts. */
  readonly allowedInviters = new Set<string>();
  isConnected = false;
  heardBeforeConnected = false;
  signsOfLife = 0;
  /** How `listen` ended, once it has. */
  ending: { error?: unknown; rejected: boolean } | undefined;
  readonly #stop = new AbortController();
  readonly #deadline: Deadline;

  /** An older host's listener has none of the optional methods. */
  constructor(channel: Channel, deadline: Deadline, host: "current" | "older" = "current") {
    super();
    this.#deadline = deadline;
    const { message, press, ...optional } = this.receiver;
    const mayJoin = async (invitation: Invitation): Promise<boolean> => {
      this.invitations.push(invitation);
      return this.allowedInviters.has(invitation.sender?.id);
    };
    const listen = async (): Promise<void> =>
      channel.listen({
        signal: this.#stop.signal,
        connected: () => {
          this.isConnected = true;
        },
        alive: () => void this.signsOfLife++,
        press,
        message: (inbound) => {
          this.heardBeforeConnected ||= !this.isConnected;
          return message(inbound);
        },
        ...(host === "current" && { ...optional, mayJoin }),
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
    throw new CheckFailure(`Before its signal had aborted, listen ${how}`, {
      cause: this.ending.error,
    });
  }

  async close(deadline = this.#deadline): Promise<void> {
    this.#stop.abort();
    await deadline.until(
      () => this.ending,
      () => "listen went on after its signal had aborted",
    );
  }
}
