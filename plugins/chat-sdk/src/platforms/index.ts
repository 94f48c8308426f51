import type { Settings } from "../config.ts";
import { gchat } from "./gchat.ts";
import { github } from "./github.ts";
import type { Platform } from "./platform.ts";
import { teams } from "./teams.ts";
import { twilio } from "./twilio.ts";
import { whatsapp } from "./whatsapp.ts";

/** By the adapter's `name`, which is also the end of its package's name. */
const KNOWN = new Map<string, Platform>(Object.entries({ whatsapp, twilio, github, teams, gchat }));

/** Few platforms take less than this. */
export const UNKNOWN_PLATFORM: Platform = { limits: { textLength: 1000 }, typing: true };

export const platformNamed = (name: string): Platform => KNOWN.get(name) ?? UNKNOWN_PLATFORM;

/** The platform with the account's settings over what the bridge knows. */
export function withSettings(platform: Platform, settings: Settings): Platform {
  const { limits } = platform;
  const { buttonCount = limits.buttonCount, fileBytes = limits.fileBytes } = settings;
  return {
    ...platform,
    edits: settings.edits ?? platform.edits,
    limits: {
      ...limits,
      textLength: settings.textLength ?? limits.textLength,
      buttonLabelLength: settings.buttonLabelLength ?? limits.buttonLabelLength,
      buttonCount: buttonCount || undefined,
      fileBytes: fileBytes || undefined,
    },
  };
}
