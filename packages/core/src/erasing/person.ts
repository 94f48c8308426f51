/** Who is meant by a name or an identity, with every id that their rows are stored under. */
import { configuredName } from "../access/identify.ts";
import { unlistedPersonId } from "../access/people.ts";
import type { Context } from "../kernel/context.ts";
import { ownValue } from "../support/objects.ts";

export type ErasedPerson = {
  /** Their name under `people`, or else their identity. */
  label: string;
  ids: string[];
  identities: string[];
};

type Sources = Pick<Context, "store" | "config">;

/** The identities that `/link` has joined to these, in either direction. */
async function withLinked({ store, config }: Sources, given: string[]): Promise<string[]> {
  const found = new Set(given);
  // The config overrules a link.
  const links = (await store.find("grants", {})).filter(({ id }) => !configuredName(config(), id));
  for (const identity of found) {
    for (const { id, sameAs } of links) {
      if (sameAs === identity) found.add(id);
      if (sameAs && id === identity) found.add(sameAs);
    }
  }
  return [...found];
}

/**
 * `typed` is a name under `people`, a stored person's id, or `channel:id`. Someone who has left the
 * config is found by their last name or identities there. Returns undefined for an unknown name.
 */
export async function findPerson(ctx: Sources, typed: string): Promise<ErasedPerson | undefined> {
  const config = ctx.config();
  const wanted = typed.trim().replace(/^[^:]+:\s*/, (channel) => channel.trim().toLowerCase());
  const profiles = await ctx.store.find("profiles", {});
  const isIdentity = wanted.includes(":");
  const linked = isIdentity ? await withLinked(ctx, [wanted]) : [];
  const name = isIdentity
    ? linked.map((identity) => configuredName(config, identity)).find(Boolean)
    : wanted;
  const listed = ownValue(config.people, name);
  const identities = listed ? await withLinked(ctx, listed.identities) : linked;
  const unlistedIds = await Promise.all(identities.map((each) => unlistedPersonId(ctx, each)));

  const theirs = profiles.filter((profile) => {
    if (name !== undefined && profile.name === name) return true;
    if (unlistedIds.includes(profile.id) || (!listed && profile.id === wanted)) return true;
    const hasLeft = !ownValue(config.people, profile.name);
    // A listed person who was given a departed person's identity is someone else.
    return !listed && hasLeft && profile.identities?.some((each) => identities.includes(each));
  });
  if (!isIdentity && !listed && theirs.length === 0) return undefined;
  const lastIdentities = theirs
    .flatMap((profile) => profile.identities ?? [])
    .filter((identity) => (configuredName(config, identity) ?? name) === name);
  // A name is a person's id from the start, even before the gateway has matched it to a profile.
  const isUnmatched = listed && theirs.every((profile) => profile.name !== name);
  const isFree = !profiles.some((profile) => profile.id === name && profile.identities);
  if (name && isUnmatched && isFree) theirs.push({ id: name });
  const ids = theirs.flatMap(({ id, formerIds = [] }) => [id, ...formerIds]);
  return {
    label: name ?? wanted,
    ids: [...new Set([...ids, ...unlistedIds])],
    identities: [...new Set([...identities, ...lastIdentities])],
  };
}
