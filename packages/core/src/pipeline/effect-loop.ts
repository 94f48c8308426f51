/** Carries out stored effects, each in a loop of its own, so that a slow one holds up nothing else. */
import { type Json, reasonOf } from "@forkline/sdk";
import { rolesEffect } from "../access/roles.ts";
import { lacksModelEffect } from "../agent/model/choice.ts";
import { accountOf } from "../channels/accounts.ts";
import { openThreadEffect } from "../channels/threads.ts";
import { withLease } from "../kernel/commit.ts";
import type { ChannelRuntime, ModelRuntime } from "../kernel/context.ts";
import { isUnderWay } from "../kernel/effects.ts";
import { type Change, emit } from "../kernel/events.ts";
import { type EffectHandler, type Feature, findHandler } from "../kernel/feature.ts";
import { Loops } from "../kernel/loops.ts";
import { accountResource } from "../kernel/resources.ts";
import { expectRow, putFile, remove, update } from "../ports/changes.ts";
import type { Effect, EffectKind } from "../records/waiting.ts";
import { directChatEffect } from "../routing/recipient.ts";
import { newId } from "../support/ids.ts";
import { downloadEffect } from "./intake/attachments.ts";
import { lookUpMessageEffect } from "./intake/references.ts";

type EffectRuntime = ChannelRuntime & ModelRuntime;

/** The key of the loop that looks for unfinished effects. No effect has this id. */
const ALL = "*";

const OWN_EFFECTS: NonNullable<Feature["effects"]> = {
  openThread: openThreadEffect,
  download: downloadEffect,
  lacksModel: lacksModelEffect,
  directChat: directChatEffect,
  roles: rolesEffect,
  lookUpMessage: lookUpMessageEffect,
};

/** Makes the call, and returns the changes that store its result or its failure. */
async function runEffect<Kind extends EffectKind>(
  runtime: EffectRuntime,
  { id, kind, input, state }: Effect<Kind>,
): Promise<Change[]> {
  const handler: EffectHandler<Kind> | undefined =
    OWN_EFFECTS[kind] ?? findHandler(runtime, (feature) => feature.effects?.[kind]);
  if (handler?.recover && state === "due") {
    await runtime.commit([update("effects", id, { state: "started" })]);
  }
  const files = new Map<string, Uint8Array>();
  const storeFile = (bytes: Uint8Array): string => {
    const fileId = newId();
    files.set(fileId, bytes);
    return fileId;
  };
  try {
    if (!handler) throw new Error(`No feature carries out effects of the kind ${kind}`);
    const result = await (handler.recover && state === "started"
      ? handler.recover(runtime, input)
      : handler.run(runtime, input, storeFile));
    return [
      ...[...files].map(([fileId, bytes]) => putFile(fileId, bytes)),
      update("effects", id, { state: "done", result: result as Json, fileIds: [...files.keys()] }),
    ];
  } catch (error) {
    runtime.signal.throwIfAborted();
    runtime.log.warn({ kind, error }, "An effect failed");
    return [update("effects", id, { state: "failed", failure: runtime.redact(reasonOf(error)) })];
  }
}

/** An effect of an account waits until that is open in this gateway, when `accountOpened` wakes it. */
async function dueHere(runtime: EffectRuntime, id: string): Promise<Effect | undefined> {
  const effect = await runtime.store.get("effects", id);
  if (!effect || !isUnderWay(effect)) return undefined;
  const { account } = effect;
  if (!account || runtime.channelOf(account)) return effect;
  if (accountOf(runtime, account)) return undefined;
  const heldElsewhere = await runtime.peers?.holders([accountResource(account)]);
  return heldElsewhere?.size ? undefined : effect;
}

async function claimAndRun(runtime: EffectRuntime, id: string): Promise<boolean> {
  // A gateway that cannot run the effect must not hold up the one that can.
  if (runtime.peers && !(await dueHere(runtime, id))) return false;
  return withLease(runtime, `effect ${id}`, (owner) => step(owner, id));
}

async function step(runtime: EffectRuntime, id: string): Promise<boolean> {
  const effect = await dueHere(runtime, id);
  if (!effect) return false;
  const { loopKey } = effect;
  const result = await runEffect(runtime, effect);
  const changes =
    loopKey === undefined
      ? [remove("effects", id)]
      : [expectRow("effects", id, { id }), ...result, emit("effectEnded", { loopKey })];
  await runtime.commit(changes, { repeatable: true });
  return false;
}

export class EffectLoop {
  readonly #runtime: EffectRuntime;
  readonly #effects: Loops;

  constructor(runtime: EffectRuntime) {
    this.#runtime = runtime;
    this.#effects = new Loops(runtime, (id) =>
      id === ALL ? this.#wakeAll() : claimAndRun(runtime, id),
    );
    runtime.events.on("effectDue", ({ effectId }) => this.#effects.wake(effectId));
    runtime.events.on("accountOpened", () => this.recover());
  }

  /** Takes up the effects that an earlier run left, or that waited for their account. */
  recover(): void {
    this.#effects.retryNow();
    this.#effects.wake(ALL);
  }

  ended(): Promise<void> {
    return this.#effects.ended();
  }

  async #wakeAll(): Promise<boolean> {
    const unfinished = await this.#runtime.store.find("effects", { state: ["due", "started"] });
    for (const { id } of unfinished) this.#effects.wake(id);
    return false;
  }
}
