/**
 * The sync loop. The sync token is stored only after the host has each message and the keys are
 * saved, so a kill at any point makes the homeserver send the same events again.
 */
import type { Json, Listener } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { asSetupError, refusalOf } from "./errors.ts";
import { Joiner, type OpenInvitation, updateInvitations } from "./invitations.ts";
import { type Arrival, Reporter } from "./reporter.ts";
import { eventsSince, hasStateChanged, type Sync, sync } from "./sync.ts";

/** How far an account has read, and what is left to do from before that point. */
interface Cursor {
  since?: string;
  invitations: OpenInvitation[];
  waiting: Arrival[];
}

/** Synapse puts at most this many device messages, such as keys, into one sync. */
const FULL_BATCH = 100;

/** A sync ends sooner while there is something to look at again. */
function waitMsFor({ waiting, invitations }: Cursor): number {
  if (waiting.length > 0) return 1000;
  return invitations.length > 0 ? 3000 : 30_000;
}

/** With no `since` there are no arrivals: what was written before the first start is not answered. */
async function arrivalsIn(
  account: Account,
  { rooms = {}, account_data }: Sync,
  since: string | undefined,
  listener: Listener,
): Promise<Arrival[]> {
  const { directory } = account;
  const joined = Object.entries(rooms.join ?? {});
  if (account_data?.events?.length) directory.forget();
  for (const roomId of Object.keys(rooms.leave ?? {})) directory.forget(roomId);
  for (const [roomId, room] of joined) if (hasStateChanged(room)) directory.forget(roomId);
  const arrivals: Arrival[] = [];
  for (const [roomId, room] of joined) {
    const events = since ? await eventsSince(account, roomId, room, since, listener.signal) : [];
    arrivals.push(...events.map((event) => ({ roomId, event, at: Date.now() })));
    listener.alive();
  }
  return arrivals;
}

/** A homeserver that was set up anew does not know the stored token. */
async function firstSync(account: Account, cursor: Cursor, signal: AbortSignal): Promise<Sync> {
  try {
    return await sync(account, cursor.since, 0, signal);
  } catch (error) {
    const { status, code } = refusalOf(error) ?? {};
    if (!cursor.since || status !== 400 || !code) throw error;
    account.log.warn(
      { error },
      "The homeserver refused the sync token, so reading starts from now",
    );
    cursor.since = undefined;
    return sync(account, undefined, 0, signal);
  }
}

async function follow(account: Account, listener: Listener): Promise<never> {
  const { directory, keys, storage } = account;
  const { signal } = listener;
  const { userId } = await directory.login(signal);
  const storageKey = `cursor/${userId}`;
  const cursor = (await storage.get<Cursor>(storageKey)) ?? { invitations: [], waiting: [] };
  let saved = JSON.stringify(cursor);
  async function save(): Promise<void> {
    const text = JSON.stringify(cursor);
    if (text !== saved) await storage.set(storageKey, cursor as unknown as Json);
    saved = text;
  }
  const reporter = new Reporter(account, listener);
  const joiner = new Joiner(account, listener);

  await keys.open(account, signal);
  let batch = await firstSync(account, cursor, signal);
  directory.forget();
  for (let isFirst = true; ; isFirst = false) {
    await keys.receive(batch, { isInitial: !cursor.since });
    const arrivals = await arrivalsIn(account, batch, cursor.since, listener);
    const advance = (waiting: Arrival[]): Promise<void> => {
      const invitations = updateInvitations(cursor.invitations, batch, userId);
      Object.assign(cursor, { since: batch.next_batch, invitations, waiting });
      return save();
    };
    // Whatever is written once the account counts as connected must come after a stored token.
    if (!cursor.since) await advance(cursor.waiting);
    if (isFirst) listener.connected();
    const areKeysComing = (batch.to_device?.events?.length ?? 0) >= FULL_BATCH;
    await advance(await reporter.report([...cursor.waiting, ...arrivals], areKeysComing));
    cursor.invitations = await joiner.joinAllowed(cursor.invitations);
    await save();
    listener.alive();
    batch = await sync(account, cursor.since, waitMsFor(cursor), signal);
  }
}

export async function listen(account: Account, listener: Listener): Promise<void> {
  // The keys close with this signal, which also aborts when the connection fails.
  const ended = new AbortController();
  const signal = AbortSignal.any([listener.signal, ended.signal]);
  try {
    await follow(account, { ...listener, signal });
  } catch (error) {
    if (!listener.signal.aborted) throw asSetupError(error);
  } finally {
    ended.abort();
    account.directory.forget();
  }
}
