/** Asks a platform for a person's roles, for work that runs long after they last wrote. */
import { capabilitiesAt } from "../channels/accounts.ts";
import { withRetry } from "../channels/calls.ts";
import type { DecisionContext } from "../kernel/context.ts";
import type { EffectHandler } from "../kernel/feature.ts";
import { type Address, addressOf, type PersonAt } from "../records/route.ts";
import { rolesMatterAt } from "./allow-lists.ts";
import { splitIdentity } from "./identify.ts";

declare module "../records/waiting.ts" {
  interface EffectKinds {
    roles: { input: { at: Address; senderId: string }; result: string[] | undefined };
  }
}

/** An outage makes this fail, which puts the work off, since no roles would drop it for good. */
export const rolesEffect: EffectHandler<"roles"> = {
  run: ({ signal, channelOf }, { at, senderId }) =>
    withRetry(signal, () => channelOf(at)?.rolesOf?.(at.place, senderId)),
};

export async function withCurrentRoles(ctx: DecisionContext, at: PersonAt): Promise<PersonAt> {
  if (!rolesMatterAt(ctx.config(), at) || !capabilitiesAt(ctx, at).rolesOf) return at;
  const input = { at: addressOf(at), senderId: splitIdentity(at.person.identity ?? "")[1] };
  const roles = await ctx.need({ kind: "roles", input, account: at });
  return { ...at, person: { ...at.person, roles } };
}
