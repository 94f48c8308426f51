import type {
  ButtonPress,
  ChatMove,
  InboundMessage,
  LateFailure,
  MessageDeletion,
  MessageEdit,
  Reaction,
  Receiver,
} from "@forkline/sdk";

/** Records the events that a plugin reports. */
export class Recorder {
  readonly messages: InboundMessage[] = [];
  readonly presses: ButtonPress[] = [];
  readonly moves: ChatMove[] = [];
  readonly edits: MessageEdit[] = [];
  readonly deletions: MessageDeletion[] = [];
  readonly reactions: Reaction[] = [];
  readonly failures: LateFailure[] = [];
  /** The messages that the host could not store. */
  readonly refused: InboundMessage[] = [];
  /** Makes storing the next message fail. */
  refuseNext = false;

  readonly receiver: Receiver = {
    message: async (message) => this.#take(message),
    press: async (press) => void this.presses.push(press),
    moved: async (move) => void this.moves.push(move),
    edited: async (edit) => void this.edits.push(edit),
    deleted: async (deletion) => void this.deletions.push(deletion),
    reacted: async (reaction) => void this.reactions.push(reaction),
    failed: async (failure) => void this.failures.push(failure),
  };

  #take(message: InboundMessage): void {
    if (!this.refuseNext) return void this.messages.push(message);
    this.refuseNext = false;
    this.refused.push(message);
    throw new Error("The host could not store the message");
  }
}
