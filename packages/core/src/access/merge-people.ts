/** Joins stored people who turn out to be one, as when the config lists a second app's identity. */
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { put, remove, update } from "../ports/changes.ts";
import type { Profile } from "../records/people.ts";
import { type PersonAt, personOfScope, personScope, personSuffix } from "../records/route.ts";
import { storedAssistants } from "./assistants.ts";

interface Merge {
  fromIds: string[];
  toId: string;
}

/** A scope or a binding key, for the person that its owner has been merged into. */
function movedKey({ fromIds, toId }: Merge, key: string): string {
  for (const id of fromIds) {
    if (personOfScope(key) === id) return key.slice(0, -id.length) + toId;
    const suffix = personSuffix(id);
    if (key.endsWith(suffix)) return key.slice(0, -suffix.length) + personSuffix(toId);
  }
  return key;
}

const isMoving = ({ fromIds }: Merge, { person }: PersonAt): boolean => fromIds.includes(person.id);

const moved = <At extends PersonAt>(merge: Merge, at: At): At =>
  isMoving(merge, at) ? { ...at, person: { ...at.person, id: merge.toId } } : at;

async function moveConversations({ store }: Context, merge: Merge): Promise<Change[]> {
  const changes: Change[] = [];
  const assistants = await storedAssistants({ store });
  const scope = merge.fromIds.flatMap((id) => assistants.map((each) => personScope(id, each)));
  for (const row of await store.find("conversations", { scope })) {
    changes.push(update("conversations", row.id, { scope: movedKey(merge, row.scope) }));
    if (row.kind !== "fork") continue;
    const bindingKey = movedKey(merge, row.bindingKey);
    const isTaken = (await store.count("conversations", { bindingKey, state: "open" })) > 0;
    const fork = { ...row.fork, route: moved(merge, row.fork.route) };
    changes.push(update("conversations", row.id, isTaken ? { fork } : { fork, bindingKey }));
  }
  return changes;
}

async function moveUnfinishedWork({ store }: Context, merge: Merge): Promise<Change[]> {
  const changes: Change[] = [];
  for (const table of ["queue", "turns", "questions"] as const) {
    const rows =
      table === "questions" ? store.find(table, { state: "open" }) : store.find(table, {});
    for (const { id, route } of await rows) {
      if (isMoving(merge, route)) changes.push(update(table, id, { route: moved(merge, route) }));
    }
  }
  for (const { id, scope } of await store.find("timers", {})) {
    if (scope) changes.push(update("timers", id, { scope: movedKey(merge, scope) }));
  }
  return changes;
}

/** Where the person who is kept has a home already, that home stays. */
async function moveBindings({ store }: Context, merge: Merge): Promise<Change[]> {
  const all = await store.find("bindings", {});
  const ids = new Set(all.map(({ id }) => id));
  return all.flatMap((binding) => {
    const id = movedKey(merge, binding.id);
    if (id === binding.id) return [];
    return [
      remove("bindings", binding.id),
      ...(ids.has(id) ? [] : [put("bindings", { ...binding, id })]),
    ];
  });
}

function joinProfiles({ features }: Context, kept: Profile, other: Profile): Profile {
  const formerIds = [...(kept.formerIds ?? []), other.id, ...(other.formerIds ?? [])];
  const joined = features.map((feature) => feature.mergeProfiles?.(kept, other));
  return Object.assign({ ...other, ...kept, formerIds }, ...joined);
}

/** Hands all that the others have to the person who is kept. */
export async function mergePeople(
  ctx: Context,
  kept: Profile,
  others: Profile[],
): Promise<Change[]> {
  if (others.length === 0) return [];
  const merge = { fromIds: others.map(({ id }) => id), toId: kept.id };
  const {
    name: _name,
    identities: _identities,
    latestDirect,
    ...joined
  } = others.reduce((all, other) => joinProfiles(ctx, all, other), kept);
  return [
    ...merge.fromIds.map((id) => remove("profiles", id)),
    put("profiles", { ...joined, latestDirect: latestDirect && moved(merge, latestDirect) }),
    ...(await moveConversations(ctx, merge)),
    ...(await moveUnfinishedWork(ctx, merge)),
    ...(await moveBindings(ctx, merge)),
  ];
}
