/** Who a sender is. Messages, commands and buttons all pass through here. */
import type { Sender } from "@forkline/sdk";
import { accountOf } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import type { Config } from "../ports/config.ts";
import type { Address, Person, PersonAt } from "../records/route.ts";
import { sectionsFor } from "../reply-mode/mode.ts";
import { oneLine } from "../support/strings.ts";
import { accountAllowList, hasListedRole, passesChatList, rolesMatterAt } from "./allow-lists.ts";
import { profileNamed, unlistedPersonId } from "./people.ts";
import { policyAt } from "./rules.ts";

/** How many `/link`s in a row are followed. */
const MOST_LINK_HOPS = 8;

export function splitIdentity(identity: string): [channel: string, id: string] {
  const colon = identity.indexOf(":");
  return [identity.slice(0, colon), identity.slice(colon + 1)];
}

/** The key under `people` that lists this identity. */
export const configuredName = (config: Config, identity: string): string | undefined =>
  Object.entries(config.people).find(([, { identities }]) => identities.includes(identity))?.[0];

/** Whether any account of the identity's channel lets it in without a grant. */
function isListedAnywhere(ctx: Context, identity: string): boolean {
  const [channel, id] = splitIdentity(identity);
  return [...ctx.accounts.values()].some(
    (account) =>
      account.channel === channel &&
      (account.plugin.trusted ||
        sectionsFor(ctx.config(), channel, account.accountId).some(({ rules }) =>
          rules.allowFrom?.includes(id),
        )),
  );
}

/** Follows `/link`s to the identity that was let in first. A link lapses when that one does. */
export async function knownPerson(
  ctx: Context,
  identity: string,
  hops = 0,
): Promise<Pick<Person, "id" | "owner" | "listedAs" | "timezone"> | undefined> {
  const config = ctx.config();
  const name = configuredName(config, identity);
  if (name !== undefined) {
    const profile = await profileNamed(ctx, name);
    if (!profile) throw new Error(`The store has no person named ${name} yet`);
    const { owner = false, timezone } = config.people[name] ?? {};
    return { id: profile.id, owner, listedAs: name, ...(timezone && { timezone }) };
  }
  const grant = await ctx.store.get("grants", identity);
  if (grant?.sameAs) {
    return hops < MOST_LINK_HOPS ? knownPerson(ctx, grant.sameAs, hops + 1) : undefined;
  }
  const isAllowed = grant !== undefined || (hops > 0 && isListedAnywhere(ctx, identity));
  return isAllowed ? { id: await unlistedPersonId(ctx, identity), owner: false } : undefined;
}

async function admittedPerson(
  ctx: Context,
  at: Address,
  sender: Sender,
): Promise<Person | undefined> {
  const policy = policyAt(ctx.config(), at);
  if (policy === "disabled") return undefined;
  const name = oneLine(sender.name.replace(/[[\]]/g, ""), 40) || sender.id;
  const trusted = accountOf(ctx, at)?.plugin.trusted ?? false;
  const allowFrom = accountAllowList(ctx.config(), at);
  for (const senderId of [sender.id, ...(sender.aliases ?? [])]) {
    const identity = `${at.channel}:${senderId}`;
    const known = await knownPerson(ctx, identity);
    if (known || trusted || allowFrom.includes(senderId)) {
      const id = known?.id ?? (await unlistedPersonId(ctx, identity));
      return {
        ...known,
        id,
        name,
        identity,
        owner: trusted || (known?.owner ?? false),
        named: true,
      };
    }
  }
  const named = hasListedRole(allowFrom, sender);
  if (!named && policy !== "open") return undefined;
  const identity = `${at.channel}:${sender.id}`;
  return { id: await unlistedPersonId(ctx, identity), name, identity, owner: false, named };
}

/** The person behind a sender, or undefined for someone who is not answered at this place. */
export async function identify(
  ctx: Context,
  at: Address,
  sender: Sender,
): Promise<Person | undefined> {
  const person = await admittedPerson(ctx, at, sender);
  if (!person || !passesChatList(ctx.config(), at, sender, person)) return undefined;
  return rolesMatterAt(ctx.config(), at) ? { ...person, roles: sender.roles } : person;
}

/** A person who was stored with a place, as the config sees them today. Undefined if shut out. */
export function identifyAgain(ctx: Context, at: PersonAt): Promise<Person | undefined> {
  const { identity = "", name, roles } = at.person;
  return identify(ctx, at, { id: splitIdentity(identity)[1], name, roles });
}

export const hasOwner = (config: Config): boolean =>
  Object.values(config.people).some(({ owner }) => owner);

/** Owners decide. Where the config has none, people who are allowed by name do. */
export const mayDecide = (config: Config, person: Person): boolean =>
  person.owner || (person.named && !hasOwner(config));
