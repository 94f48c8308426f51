/** `forkline erase`: says what is stored of a person, asks, and removes it. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import {
  countErasable,
  describeErasure,
  type ErasedPerson,
  type ErasureCounts,
  type ErasureResult,
  findPerson,
  type Store,
  suggest,
} from "@forkline/core";
import {
  eraseWhileStopped,
  isGatewayRunning,
  type LoadedConfig,
  lockDataDir,
  resultOf,
  StoreError,
  storeRequest,
} from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import type { Command } from "commander";
import { configOf, JSON_OPTION, print, withStore } from "../context.ts";
import { Refusal } from "../failure.ts";

async function whoIsMeant(
  config: LoadedConfig,
  store: Store,
  typed: string,
): Promise<{ person: ErasedPerson; counts: ErasureCounts }> {
  const person = await findPerson({ store, config: () => config.core }, typed);
  const profiles = await store.find("profiles", {});
  const known = [...Object.keys(config.core.people), ...profiles.map((it) => it.name ?? it.id)];
  const hint = `Give a name under people, or an identity such as telegram:1002. ${suggest(typed, [...new Set(known)])}`;
  if (!person) throw new Refusal(`Nobody is called "${typed}". ${hint}`);
  const counts = await countErasable({ store }, person);
  const isKnown = person.ids.some((id) => profiles.some((profile) => profile.id === id));
  if (isKnown || known.includes(person.label) || Object.values(counts).some(Boolean)) {
    return { person, counts };
  }
  throw new Refusal(`Nothing is stored of ${person.label}. ${hint}`);
}

async function isConfirmed(): Promise<boolean> {
  process.stderr.write("This cannot be undone. Erase? [y/N] ");
  for await (const line of createInterface({ input: process.stdin })) {
    return /^y(es)?$/i.test(line.trim());
  }
  process.stderr.write("\n");
  return false;
}

async function eraseNow(
  config: LoadedConfig,
  store: Store,
  person: ErasedPerson,
): Promise<ErasureResult> {
  const isRunning = (): Promise<boolean> => isGatewayRunning(config, store);
  // On SQLite, the lock keeps a gateway from starting meanwhile.
  const unlock = store.peers ? !(await isRunning()) && (() => {}) : lockDataDir(config.dataDir);
  if (unlock) {
    return eraseWhileStopped(config, store, person)
      .catch((error: unknown) => Promise.reject(new StoreError(reasonOf(error))))
      .finally(unlock);
  }
  const request = await storeRequest(store, "erase", { person });
  const result = await resultOf(store, request, isRunning);
  if (result) return result;
  throw new Refusal("The gateway stopped before it had erased them. Run this command again.");
}

async function erase(typed: string, options: { yes?: boolean }, command: Command): Promise<void> {
  const config = await configOf(command);
  const { dataDir } = config;
  const found = await withStore(config, (store) => whoIsMeant(config, store, typed));
  if (!found) throw new Refusal("No gateway has run on this config's data yet. Check --config.");
  const { person, counts } = found;
  const identities = person.identities.filter((identity) => identity !== person.label);
  const who = person.label + (identities.length > 0 ? ` (${identities.join(", ")})` : "");
  if (!options.yes) {
    console.error(`This erases all that is stored of ${who}: ${describeErasure(counts)}.`);
    if (!(await isConfirmed())) throw new Refusal("Nothing was erased. --yes skips the question.");
  }
  const result = await withStore(config, (store) => eraseNow(config, store, person), "write");
  const backups = (existsSync(dataDir) ? readdirSync(dataDir) : [])
    .filter((name) => name.endsWith(".bak"))
    .map((name) => join(dataDir, name));
  const { copiesLeft = 0 } = result ?? {};
  print(command, { person: person.label, ...result, backups }, [
    `Erased ${who}: ${describeErasure(result ?? counts)}.`,
    ...(copiesLeft > 0
      ? [
          `The model's provider did not delete ${copiesLeft} of the files. They expire within a week.`,
        ]
      : []),
    ...backups.map((file) => `${file}, the copy from before an upgrade, is unchanged. Delete it.`),
    "Backups, the chat apps and the model's provider keep what they have.",
  ]);
}

export function addErase(program: Command): void {
  program
    .command("erase <person>")
    .description("remove all that is stored of a person, by name or identity")
    .option("-y, --yes", "do not ask")
    .option(...JSON_OPTION)
    .action(erase);
}
