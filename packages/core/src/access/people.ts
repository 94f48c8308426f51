/**
 * Gives each person an id that never changes. The id starts as their name under `people`, or as
 * their identity if they have no name. A rename in the config changes only the profile's `name`.
 */
import { isDeepStrictEqual } from "node:util";
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { put } from "../ports/changes.ts";
import type { Config } from "../ports/config.ts";
import type { Profile } from "../records/people.ts";
import { mergePeople } from "./merge-people.ts";

type Reads = Pick<Context, "store">;
type ListedPerson = Required<Pick<Profile, "name" | "identities">>;

export async function profileNamed({ store }: Reads, name: string): Promise<Profile | undefined> {
  const [profile] = await store.find("profiles", { name });
  return profile;
}

/** What to call a person in lists: their name under `people`, or else their id. */
export const labelOfPerson = async ({ store }: Reads, id: string): Promise<string> =>
  (await store.get("profiles", id))?.name ?? id;

/** The first of `base`, `base~2`, `base~3`… that no listed person has as their id. */
async function freeId({ store }: Reads, base: string): Promise<string> {
  for (let number = 1; ; number++) {
    const id = number === 1 ? base : `${base}~${number}`;
    if (!(await store.get("profiles", id))?.identities) return id;
  }
}

/** An identity can pass from a listed person to someone else, who must not get their history. */
export const unlistedPersonId = (ctx: Reads, identity: string): Promise<string> =>
  freeId(ctx, identity);

/**
 * Finds the stored people who have a new name: those whose identities are all listed under it. A
 * name that keeps its own person takes nobody else, so two known people are never joined.
 */
function findRenames(changed: ListedPerson[], listed: Profile[]): Map<Profile, string> {
  const newNameOf = ({ name, identities = [] }: Profile): string | undefined =>
    changed.find(
      (now) =>
        now.name !== name &&
        identities.length > 0 &&
        identities.every((identity) => now.identities.includes(identity)),
    )?.name;
  const keptNames = listed.filter((profile) => !newNameOf(profile)).map(({ name }) => name);
  return new Map(
    listed.flatMap((profile) => {
      const name = newNameOf(profile);
      return name && !keptNames.includes(name) ? [[profile, name]] : [];
    }),
  );
}

/** The profiles that these identities got while they were not listed under `people`. */
async function unlistedProfiles(ctx: Reads, identities: string[]): Promise<Profile[]> {
  const profiles = await Promise.all(
    identities.map(async (each) => ctx.store.get("profiles", await unlistedPersonId(ctx, each))),
  );
  return profiles.filter((profile) => profile !== undefined);
}

/** The changes that give every name under `people` a profile. */
export async function matchPeople(ctx: Context, people: Config["people"]): Promise<Change[]> {
  const changed: ListedPerson[] = [];
  for (const [name, { identities }] of Object.entries(people)) {
    const stored = await profileNamed(ctx, name);
    if (!isDeepStrictEqual(stored?.identities, identities)) changed.push({ name, identities });
  }
  if (changed.length === 0) return [];

  const listed = (await ctx.store.find("profiles", {})).filter(({ identities }) => identities);
  const renames = findRenames(changed, listed);
  const changes: Change[] = [];
  for (const { name, identities } of changed) {
    const [kept = { id: await freeId(ctx, name) }, ...others] = [
      ...listed.filter((profile) => (renames.get(profile) ?? profile.name) === name),
      ...(await unlistedProfiles(ctx, identities)),
    ];
    changes.push(put("profiles", { id: kept.id, name, identities }));
    changes.push(...(await mergePeople(ctx, kept, others)));
  }
  return changes;
}
