/** Every right by which an identity is let in by name. `identify` judges one sender by the same rules. */
import type { Context } from "../kernel/context.ts";
import type { Grant } from "../records/people.ts";
import { sectionsFor } from "../reply-mode/mode.ts";
import { ROLE_PREFIX } from "./allow-lists.ts";
import { knownPerson } from "./identify.ts";
import { unlistedPersonId } from "./people.ts";

export type Right = {
  identity: string;
  personId: string;
} /** `key` is where the config lists the identity. */ & (
  | { kind: "config"; key: string }
  | { kind: "paired"; at: number }
  /** `lapsed`: the identity that it was linked to has lost its access, and so has this one. */
  | { kind: "linked" | "lapsed"; at: number; sameAs: string }
);

/** Each identity in the config, with its key. An account's `allowFrom` replaces its channel's. */
function configuredIdentities(ctx: Context): [identity: string, key: string][] {
  const config = ctx.config();
  const listed = Object.entries(config.people).flatMap(([name, { identities }]) =>
    identities.map((identity): [string, string] => [identity, `people.${name}`]),
  );
  const lists = new Map<string, string[]>();
  for (const { channel, accountId } of ctx.accounts.values()) {
    const section = sectionsFor(config, channel, accountId).find(({ rules }) => rules.allowFrom);
    const ids = section?.rules.allowFrom?.filter((id) => !id.startsWith(ROLE_PREFIX)) ?? [];
    lists.set(
      `${section?.path}.allowFrom`,
      ids.map((id) => `${channel}:${id}`),
    );
  }
  const allowed = [...lists].flatMap(([key, identities]) =>
    identities.map((identity): [string, string] => [identity, key]),
  );
  return [...listed, ...allowed];
}

async function rightOfGrant(ctx: Context, { id: identity, at, sameAs }: Grant): Promise<Right> {
  const known = await knownPerson(ctx, identity);
  const personId = known?.id ?? (await unlistedPersonId(ctx, identity));
  if (!sameAs) return { kind: "paired", identity, personId, at };
  return { kind: known ? "linked" : "lapsed", identity, personId, at, sameAs };
}

export async function allRights(ctx: Context): Promise<Right[]> {
  const rights: Right[] = [];
  for (const [identity, key] of configuredIdentities(ctx)) {
    const personId =
      (await knownPerson(ctx, identity))?.id ?? (await unlistedPersonId(ctx, identity));
    rights.push({ kind: "config", identity, personId, key });
  }
  for (const grant of await ctx.store.find("grants", {}))
    rights.push(await rightOfGrant(ctx, grant));
  return rights;
}
