/** Joins the rooms that allowed people invite the assistant to. Other invitations stay open. */
import { type Listener, reasonOf } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { path } from "./api.ts";
import { isTemporary } from "./errors.ts";
import { MEMBER, stringOf } from "./events.ts";
import type { Sync } from "./sync.ts";

/** A type and not an interface, so that it counts as JSON. */
export type OpenInvitation = {
  roomId: string;
  sender: string;
  name: string;
  isDirect: boolean;
  wasRefused?: boolean;
};

/** Anyone can invite the assistant, so only the newest invitations are kept. */
const MOST_OPEN = 200;
const JOIN_AGAIN_MS = 30_000;

/** Adds a sync's invitations, and drops those that have been accepted or withdrawn. */
export function updateInvitations(
  open: OpenInvitation[],
  { rooms: { invite = {}, join = {}, leave = {} } = {} }: Sync,
  userId: string,
): OpenInvitation[] {
  const added = Object.entries(invite).flatMap(([roomId, { invite_state }]) => {
    const members = invite_state?.events?.filter(({ type }) => type === MEMBER) ?? [];
    // The inviter's server writes this list. The homeserver adds the real invitation at its end.
    const own = members.findLast(({ state_key }) => state_key === userId);
    if (!own) return [];
    const inviter = members.find(({ state_key }) => state_key === own.sender);
    const name = stringOf(inviter?.content?.displayname)?.slice(0, 100) || own.sender;
    return { roomId, sender: own.sender, name, isDirect: own.content.is_direct === true };
  });
  const kept = open.filter(
    ({ roomId }) => !(roomId in invite || roomId in join || roomId in leave),
  );
  return [...kept, ...added].slice(-MOST_OPEN);
}

export class Joiner {
  readonly #account: Account;
  readonly #listener: Listener;
  readonly #notBefore = new WeakMap<OpenInvitation, number>();

  constructor(account: Account, listener: Listener) {
    this.#account = account;
    this.#listener = listener;
  }

  /** Returns the invitations that are still open. Their senders may be allowed later. */
  async joinAllowed(invitations: OpenInvitation[]): Promise<OpenInvitation[]> {
    const open: OpenInvitation[] = [];
    for (const invitation of invitations) {
      const isSettled = (await this.#isAllowed(invitation)) && (await this.#join(invitation));
      if (!isSettled) open.push(invitation);
    }
    return open;
  }

  async #isAllowed(invitation: OpenInvitation): Promise<boolean> {
    const { roomId, sender, name, isDirect, wasRefused: isRepeat } = invitation;
    const place = { chatId: roomId, chatType: isDirect ? "direct" : "group" } as const;
    if (await this.#listener.mayJoin?.({ place, sender: { id: sender, name }, isRepeat }))
      return true;
    const fix = "To accept it, allow the sender in the config, or see: forkline pair list";
    if (!isRepeat) this.#account.log.warn({ roomId, sender }, `Left an invitation open. ${fix}`);
    invitation.wasRefused = true;
    return false;
  }

  /** Returns false if the join is to be tried again. A failure must not hold up the other rooms. */
  async #join(invitation: OpenInvitation): Promise<boolean> {
    const { api, directory, log } = this.#account;
    const { roomId, sender, isDirect } = invitation;
    const { signal } = this.#listener;
    if (Date.now() < (this.#notBefore.get(invitation) ?? 0)) return false;
    try {
      // Only the invitation says that a chat is direct, so that is recorded before it is gone.
      if (isDirect) await directory.addDirectRoom(sender, roomId);
      await api.post(path`/rooms/${roomId}/join`, {}, { signal });
      log.info({ roomId, sender }, "Joined a room");
      return true;
    } catch (error) {
      signal.throwIfAborted();
      log.warn({ roomId, reason: reasonOf(error) }, "Could not join a room");
      const { retryAfterMs = JOIN_AGAIN_MS } = error as { retryAfterMs?: number };
      this.#notBefore.set(invitation, Date.now() + retryAfterMs);
      return !isTemporary(error);
    } finally {
      this.#listener.alive();
    }
  }
}
