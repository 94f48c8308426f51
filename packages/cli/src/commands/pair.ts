import { approvePairing, revokeGrant } from "@forkline/core";
import { pairingViews } from "@forkline/gateway";
import type { Command } from "commander";
import { configOf, JSON_OPTION, print, withStore } from "../context.ts";
import { Refusal } from "../failure.ts";

async function list(_options: unknown, command: Command): Promise<void> {
  const found = await withStore(await configOf(command), async (store) => ({
    pending: await pairingViews(store, Date.now()),
    grants: await store.find("grants", {}),
  }));
  const pending = found?.pending ?? [];
  const approved = (found?.grants ?? []).map(({ id, name, sameAs }) => ({
    identity: id,
    name,
    sameAs,
  }));
  print(command, { pending, approved }, [
    pending.length > 0 ? "Waiting:" : "Nobody is waiting.",
    ...pending.map(({ code, identity, name }) => `  ${code}  ${identity}  ${name}`),
    ...(approved.length > 0 ? ["Let in:"] : []),
    ...approved.map(
      ({ identity, name, sameAs }) =>
        `  ${identity}  ${name}${sameAs ? `  (linked to ${sameAs})` : ""}`,
    ),
  ]);
}

async function approve(code: string, _options: unknown, command: Command): Promise<void> {
  const grant = await withStore(await configOf(command), (store) =>
    approvePairing(store, code, Date.now()),
  );
  if (!grant)
    throw new Refusal(`${code} is no waiting code. Codes last an hour; see: forkline pair list`);
  print(command, { identity: grant.id, name: grant.name }, [
    `${grant.name} (${grant.id}) is let in, and can write again now.`,
  ]);
}

async function revoke(typed: string, _options: unknown, command: Command): Promise<void> {
  const config = await configOf(command);
  const identity = typed.trim().replace(/^[^:]*/, (channel) => channel.toLowerCase());
  const [channel = "", id = ""] = identity.split(/:(.*)/);
  const section = config.core.channels[channel];
  const lists = [section, ...Object.values(section?.accounts ?? {})].map(
    (rules) => rules?.allowFrom,
  );
  const person = Object.entries(config.core.people).find(([, { identities }]) =>
    identities.includes(identity),
  );
  const key = person
    ? `people.${person[0]}`
    : lists.some((list) => list?.includes(id)) && `allowFrom under channels.${channel}`;

  const revoked = await withStore(config, (store) => revokeGrant(store, identity));
  if (key) throw new Refusal(`${identity} is still let in by ${key}. Remove it from the config.`);
  if (!revoked)
    throw new Refusal(`${identity} was not let in by pairing or linking. See: forkline pair list`);
  print(command, { revoked: identity }, [`${identity} is shut out.`]);
}

export function addPair(program: Command): void {
  const pair = program.command("pair").description("let people in and out while the gateway runs");
  pair
    .command("list")
    .description("show who is waiting, and who was let in")
    .option(...JSON_OPTION)
    .action(list);
  pair
    .command("approve <code>")
    .description("let in the person with this code")
    .option(...JSON_OPTION)
    .action(approve);
  pair
    .command("revoke <identity>")
    .description("shut out a paired identity, such as telegram:1002")
    .option(...JSON_OPTION)
    .action(revoke);
}
