/** What set-up says in both of its forms. */
import type { Finding } from "@forkline/sdk";
import type { Destination } from "./destination.ts";
import { hasOwnerOn } from "./flags.ts";
import { type App, type Plan, render } from "./plan.ts";

/** Text from a server or a stranger, on one line and unable to steer the terminal. */
export function tame(text: string, most = Number.POSITIVE_INFINITY): string {
  const characters = [...text.replace(/[\p{C}\s]+/gu, " ").trim()];
  return characters.slice(0, most).join("") + (characters.length > most ? "…" : "");
}

export const describe = ({ message, fix }: Finding): string =>
  tame(message) + (fix ? `\nFix: ${tame(fix)}` : "");

/** A name of three letters is taken for an abbreviation. */
export const titleOf = (name: string): string =>
  name.replace(name.length > 3 ? /^./ : /.+/, (start) => start.toUpperCase());

/** What will not go as the person may expect, once the plan is written. */
export function warningsAbout(plan: Plan, destination: Destination): string[] {
  const isShadowed = ([name, value]: [string, string]): boolean =>
    (process.env[name]?.trim() || value) !== value;
  const pairing = ({ plugin }: App): string =>
    `Nobody is let in on ${titleOf(plugin.id)} yet. Start the gateway, write to the bot, and run: ${destination.command("pair approve <code>")}`;
  return [
    ...[...render(plan).variables]
      .filter(isShadowed)
      .map(([name]) => `This shell has another ${name}, which wins over .env. Run: unset ${name}`),
    ...plan.apps.filter((app) => !hasOwnerOn(plan, app)).map(pairing),
  ];
}
