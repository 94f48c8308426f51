/**
 * What is stored for a person is kept under their name, or under their identity while they have no
 * name. It follows them when they are listed under `people`, or renamed there.
 */
import { isDeepStrictEqual } from "node:util";
import type { Core } from "../core.ts";
import type { Feature } from "../feature.ts";
import { type Change, put, remove, update } from "../ports/store.ts";
import type { Profile } from "../records/people.ts";
import { personScope, seatOwner } from "../records/route.ts";

type Listed = Required<Pick<Profile, "id" | "identities">>;
/** People's new ids, by their old. */
type Moves = ReadonlyMap<string, string>;

/** A history passes only to a name that has all of its identities, and never to another known person. */
function findMoves(changed: Listed[], profiles: Profile[]): Moves {
  const heirOf = ({ id, identities = [id] }: Profile): string | undefined =>
    changed.find(
      (now) =>
        now.id !== id &&
        identities.length > 0 &&
        identities.every((each) => now.identities.includes(each)),
    )?.id;
  const staying = profiles.filter((each) => each.identities && !heirOf(each)).map(({ id }) => id);
  return new Map(
    profiles.flatMap((profile) => {
      const heir = heirOf(profile);
      return heir && !(profile.identities && staying.includes(heir)) ? [[profile.id, heir]] : [];
    }),
  );
}

/** A scope or a seat's key, for whoever its person has become. */
function movedKey(moves: Moves, key: string): string {
  for (const [from, to] of moves) {
    if (key === personScope(from)) return personScope(to);
    if (key.endsWith(seatOwner(from))) return key.slice(0, -seatOwner(from).length) + seatOwner(to);
  }
  return key;
}

/** The fields of a row that name a person who has moved, as they are to be. */
function movedFields<Row extends object>(moves: Moves, row: Row): Partial<Row> {
  const moved = JSON.parse(JSON.stringify(row), (key, value) => {
    if (key === "person" && moves.has(value?.id)) return { ...value, id: moves.get(value.id) };
    const isKey = (key === "scope" || key === "seatKey") && typeof value === "string";
    return isKey ? movedKey(moves, value) : value;
  });
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(row[key as keyof Row]);
  return Object.fromEntries(Object.entries(moved).filter(differs)) as Partial<Row>;
}

async function moveRows({ store }: Core, moves: Moves): Promise<Change[]> {
  const changes: Change[] = [];
  for (const from of moves.keys()) {
    for (const row of await store.find("conversations", { scope: personScope(from) })) {
      const { seatKey, ...fields } = movedFields(moves, row);
      const open = seatKey && (await store.find("conversations", { seatKey, state: "open" }));
      changes.push(
        update("conversations", row.id, { ...fields, ...(open?.length === 0 && { seatKey }) }),
      );
    }
  }
  for (const table of ["timers", "queue", "turns", "questions"] as const) {
    const rows =
      table === "questions" ? store.find(table, { state: "open" }) : store.find(table, {});
    for (const row of await rows) {
      const fields = movedFields(moves, row);
      if (Object.keys(fields).length > 0) changes.push(update(table, row.id, fields));
    }
  }
  return changes;
}

/** A person who has a home already keeps it. */
async function moveBindings({ store }: Core, moves: Moves): Promise<Change[]> {
  const all = await store.find("bindings", {});
  const leaving = all.filter(({ id }) => movedKey(moves, id) !== id);
  const staying = new Set(all.map(({ id }) => id).filter((id) => movedKey(moves, id) === id));
  const arriving = leaving.map((binding) => ({ ...binding, id: movedKey(moves, binding.id) }));
  return [
    ...leaving.map(({ id }) => remove("bindings", id)),
    ...arriving.filter(({ id }) => !staying.has(id)).map((binding) => put("bindings", binding)),
  ];
}

function mergeProfiles(id: string, identities: string[], earlier: Profile[]): Profile {
  const notes = earlier.flatMap((each) => each.notes ?? []);
  const ids = new Set(earlier.flatMap((each) => [each.id, ...(each.formerIds ?? [])]));
  return {
    ...Object.assign({}, ...earlier),
    id,
    identities,
    notes: notes.length > 0 ? notes : undefined,
    formerIds: [...ids].filter((each) => each !== id),
  };
}

export const succession: Feature = {
  async configure(core) {
    const changed: Listed[] = [];
    for (const [id, { identities }] of Object.entries(core.config().people)) {
      const stored = await core.store.get("profiles", id);
      if (!isDeepStrictEqual(stored?.identities, identities)) changed.push({ id, identities });
    }
    if (changed.length === 0) return [];

    const profiles = await core.store.find("profiles", {});
    const moves = findMoves(changed, profiles);
    const merged = changed.map(({ id, identities }) => {
      const earlier = profiles.filter((each) => (moves.get(each.id) ?? each.id) === id);
      const profile = mergeProfiles(id, identities, earlier);
      return put("profiles", { ...profile, ...movedFields(moves, profile) });
    });
    if (moves.size === 0) return merged;
    return [
      ...[...moves.keys()].map((id) => remove("profiles", id)),
      ...merged,
      ...(await moveRows(core, moves)),
      ...(await moveBindings(core, moves)),
    ];
  },
};
