/** Messages that guided and unattended set-up share. */
import type { Finding } from "@forkline/sdk";
import type { Destination } from "./destination.ts";
import { hasOwnerOn } from "./flags.ts";
import { type App, type Plan, render } from "./plan.ts";

/** Puts untrusted text on one line, without control characters, and cuts it to `most` characters. */
export function safeLine(text: string, most = Number.POSITIVE_INFINITY): string {
  const characters = [...text.replace(/[\p{C}\s]+/gu, " ").trim()];
  return characters.slice(0, most).join("") + (characters.length > most ? "…" : "");
}

export const describe = ({ message, fix }: Finding): string =>
  safeLine(message) + (fix ? `\nFix: ${safeLine(fix)}` : "");

/** A name of three letters is taken for an abbreviation. */
export const titleOf = (name: string): string =>
  name.replace(name.length > 3 ? /^./ : /.+/, (start) => start.toUpperCase());

/** Warns of variables that the shell overrides, and of apps on which nobody is allowed yet. */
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
