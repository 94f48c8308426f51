/**
 * What is stored for a person is kept under their name, or under their identity while they have no
 * name. It follows them when they are listed under `people`, or renamed there.
 */
import { isDeepStrictEqual } from "node:util";
import type { Core } from "../core.ts";
import type { Feature } from "../feature.ts";
import { type Change, put, remove, update } from "../ports/store.ts";
import type { Profile } from "../records/people.ts";
import { personScope, type Route, seatOwner } from "../records/route.ts";
import type { Timer } from "../records/work.ts";
import { own } from "../threading/mode.ts";

/** Only someone whose every identity is now this person's, so that no history reaches another. */
function becomes(core: Core, { id, identities = [id] }: Profile, now: string[]): boolean {
  const isGone = !own(core.config().people, id);
  return isGone && identities.length > 0 && identities.every((each) => now.includes(each));
}

async function handOver(core: Core, from: string, to: string): Promise<Change[]> {
  const { store } = core;
  const [old, scope] = [personScope(from), personScope(to)];
  const renamed = (route: Route): Route => ({ ...route, person: { ...route.person, id: to } });
  const conversations: Change[] = [];
  for (const { id, fork, seatKey: before } of await store.find("conversations", { scope: old })) {
    const seatKey = before && reseat(before, from, to);
    const isFree =
      seatKey && (await store.find("conversations", { seatKey, state: "open" })).length === 0;
    const moved = fork && { fork: { ...fork, route: renamed(fork.route) } };
    conversations.push(
      update("conversations", id, { scope, ...moved, ...(isFree && { seatKey }) }),
    );
  }
  const timers = ((await store.find("timers", { scope: old })) as Timer<"schedule">[]).map(
    ({ id, data }) =>
      update("timers", id, { scope, data: { ...data, route: renamed(data.route) } }),
  );
  const bindings: Change[] = [];
  for (const binding of await store.find("bindings", {})) {
    const id = binding.id === old ? scope : reseat(binding.id, from, to);
    if (id === binding.id) continue;
    bindings.push(remove("bindings", binding.id));
    if (!(await store.get("bindings", id))) bindings.push(put("bindings", { ...binding, id }));
  }
  return [...conversations, ...timers, ...bindings, remove("profiles", from)];
}

const reseat = (key: string, from: string, to: string): string =>
  key.endsWith(seatOwner(from)) ? key.slice(0, -seatOwner(from).length) + seatOwner(to) : key;

export const succession: Feature = {
  async configure(core) {
    const changes: Change[] = [];
    for (const [id, { identities }] of Object.entries(core.config().people)) {
      const profile = await core.store.get("profiles", id);
      if (isDeepStrictEqual(profile?.identities, identities)) continue;
      const all = await core.store.find("profiles", {});
      const earlier = all.filter((each) => becomes(core, each, identities));
      for (const { id: from } of earlier) changes.push(...(await handOver(core, from, id)));
      const merged = [...earlier, ...(profile ? [profile] : [])];
      const notes = merged.flatMap((each) => each.notes ?? []);
      const formerIds = merged.flatMap((each) => [each.id, ...(each.formerIds ?? [])]);
      changes.push(
        put("profiles", {
          ...Object.assign({}, ...merged),
          id,
          identities,
          notes: notes.length > 0 ? notes : undefined,
          formerIds: [...new Set(formerIds)].filter((each) => each !== id),
        }),
      );
    }
    return changes;
  },
};
