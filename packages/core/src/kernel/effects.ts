/**
 * How a decision gets the result of a slow call without making it. `need` stores the call as a row
 * and ends the decision, which runs again when the row has a result. So no loop is held up, and
 * neither a `Conflict` nor a restart repeats the call.
 */
import { insert, remove, removeFile } from "../ports/changes.ts";
import type { Effect, EffectKind, EffectResult } from "../records/waiting.ts";
import { digest, newId } from "../support/ids.ts";
import type { Context, DecisionContext, EffectRequest, Runtime } from "./context.ts";
import { type Change, emit } from "./events.ts";

/** The work that a decision is about, and the loop to wake when its effects have ended. */
export interface Waiter {
  waiterId: string;
  loopKey: string;
}

export type Attempt<T> =
  | { state: "decided"; value: T }
  /** `changes` store the effect that the decision waits for. */
  | { state: "waiting"; changes: Change[] };

/** Thrown by `need` to end a decision. Code that catches errors around `need` must rethrow it. */
export class WaitsForEffect extends Error {
  override readonly name = "WaitsForEffect";
  readonly changes: Change[];

  constructor(changes: Change[]) {
    super("The decision waits for an effect");
    this.changes = changes;
  }
}

export const isUnderWay = ({ state }: Effect): boolean => state === "due" || state === "started";

function storeEffect<Kind extends EffectKind>(
  { now }: Pick<Context, "now">,
  { kind, input, account }: EffectRequest<Kind>,
  id: string,
  waiter?: Waiter,
): Change[] {
  const ref = account && { channel: account.channel, accountId: account.accountId };
  return [
    insert("effects", { id, kind, input, account: ref, ...waiter, at: now(), state: "due" }),
    emit("effectDue", { effectId: id }),
  ];
}

/** Asks for an effect whose result nothing waits for. */
export const startEffect = <Kind extends EffectKind>(
  ctx: Pick<Context, "now">,
  request: EffectRequest<Kind>,
): Change[] => storeEffect(ctx, request, newId());

/** Runs a decision once, as far as the results that are stored take it. */
export async function attemptDecision<T>(
  ctx: Context,
  waiter: Waiter,
  decide: (ctx: DecisionContext) => Promise<T>,
): Promise<Attempt<T>> {
  async function need<Kind extends EffectKind>(
    request: EffectRequest<Kind>,
  ): Promise<EffectResult<Kind>> {
    const id = digest(waiter.waiterId, request.kind, request.key ?? request.input);
    const effect = await ctx.store.get("effects", id);
    if (effect?.state === "done") return effect.result as EffectResult<Kind>;
    if (effect?.state === "failed") throw new Error(effect.failure);
    throw new WaitsForEffect(effect ? [] : storeEffect(ctx, request, id, waiter));
  }
  try {
    return { state: "decided", value: await decide({ ...ctx, need }) };
  } catch (error) {
    if (error instanceof WaitsForEffect) return { state: "waiting", changes: error.changes };
    throw error;
  }
}

/** Adds the removal of a finished decision's effects, and of their files that it does not use. */
export async function withCleanUp(
  { store }: Pick<Context, "store">,
  waiterId: string,
  changes: Change[],
): Promise<Change[]> {
  const effects = await store.find("effects", { waiterId });
  const fileIds = effects.flatMap((effect) => effect.fileIds ?? []);
  const written =
    fileIds.length > 0
      ? JSON.stringify(changes.map((change) => "fields" in change && change.fields))
      : "";
  return [
    ...changes,
    ...effects.map(({ id }) => remove("effects", id)),
    ...fileIds.filter((id) => !written.includes(id)).map(removeFile),
  ];
}

/** Runs a decision to its end, for a caller that has nothing else to do while effects run. */
export async function decideAndWait(
  runtime: Runtime,
  waiterId: string,
  decide: (ctx: DecisionContext) => Promise<Change[]>,
): Promise<Change[]> {
  const { store, events, signal } = runtime;
  const hasResults = async (): Promise<boolean> =>
    !(await store.find("effects", { waiterId })).some(isUnderWay);
  for (;;) {
    const attempt = await attemptDecision(runtime, { waiterId, loopKey: waiterId }, decide);
    if (attempt.state === "decided") return withCleanUp(runtime, waiterId, attempt.value);
    await runtime.commit(attempt.changes, { repeatable: true });
    await events.until("effectEnded", ({ loopKey }) => loopKey === waiterId, hasResults, signal);
    signal.throwIfAborted();
  }
}
