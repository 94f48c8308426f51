/** Makes the adapter that an account's settings name. */
import { type Host, isRecord, type Json, type Logger, reasonOf, SetupError } from "@forkline/sdk";
import type { Adapter } from "./adapter.ts";
import type { Settings } from "./config.ts";
import { adapterLogger } from "./logger.ts";
import { platformNamed, withSettings } from "./platforms/index.ts";
import type { Options, Platform } from "./platforms/platform.ts";

export interface Bridged {
  adapter: Adapter;
  platform: Platform;
}

type Factory = (options: object) => Adapter | Promise<Adapter>;

const REQUIRED_METHODS = [
  "initialize",
  "handleWebhook",
  "postMessage",
  "renderFormatted",
  "channelIdFromThreadId",
] as const;

/** A package exports a function such as `createWhatsAppAdapter`. A user's module may have a function or an adapter as its default. */
function factoryIn(module: unknown, specifier: string): Factory {
  const functions = Object.entries(Object(module)).filter(([, it]) => typeof it === "function");
  const [, factory] =
    functions.find(([name]) => /^create\w*Adapter$/.test(name)) ??
    functions.find(([name]) => name === "default") ??
    [];
  if (factory) return factory as Factory;
  const { default: made } = Object(module);
  if (made?.handleWebhook) return () => made;
  throw new SetupError(
    `${specifier} is no adapter of the Chat SDK: it exports no function such as createWhatsAppAdapter.`,
  );
}

/** The text "false" would switch an option on, even one such as `disableSignatureVerification`. */
function withBooleans(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => withBooleans(item) ?? null);
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, withBooleans(it)]));
  }
  if (/^(true|yes|on)$/i.test(String(value))) return true;
  return /^(false|no|off)$/i.test(String(value)) ? false : value;
}

function optionsFor({ adapter, options = {} }: Settings): Options {
  // A user's own module is left to deal with its options.
  const { needs = {}, typedOptions } = platformNamed(adapter.replace("@chat-adapter/", ""));
  const missing = Object.entries(needs).filter(([key, env]) => !options[key] && !process.env[env]);
  if (missing.length > 0) {
    const keys = missing.map(([key]) => key).join(" and ");
    throw new SetupError(
      `${adapter} needs ${keys}. Add ${missing.length > 1 ? "them" : "it"} under options.`,
    );
  }
  const typed = withBooleans(options) as Options;
  return typedOptions?.(typed) ?? typed;
}

export async function loadAdapter(settings: Settings, host: Host, log?: Logger): Promise<Bridged> {
  const specifier = settings.adapter;
  const create = factoryIn(await host.import(specifier), specifier);
  const options = { ...optionsFor(settings), logger: adapterLogger(log) };
  let adapter: Adapter;
  try {
    adapter = await create(options);
  } catch (cause) {
    throw new SetupError(`${specifier} refuses its options: ${reasonOf(cause)}`, { cause });
  }
  const lacking = REQUIRED_METHODS.filter((method) => typeof adapter?.[method] !== "function");
  if (lacking.length > 0) {
    throw new SetupError(`${specifier} gave no adapter: the result lacks ${lacking.join(", ")}.`);
  }
  return { adapter, platform: withSettings(platformNamed(adapter.name), settings) };
}
