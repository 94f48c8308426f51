import { readProxy, useProxy } from "@forkline/gateway";
import { Destination } from "./destination.ts";
import { APP_NAMES, checkAssignments, type Options, planFromFlags } from "./flags.ts";
import { setUpGuided } from "./guided.ts";
import { setUpUnattended } from "./unattended.ts";

export async function setUp(options: Options): Promise<void> {
  checkAssignments(options, APP_NAMES);
  const destination = await Destination.open(options.config);
  await useProxy(readProxy(destination.known), { error: (_, message) => console.error(message) });
  const plan = await planFromFlags(options, destination.known);
  const canAsk = options.input && process.stdin.isTTY && process.stdout.isTTY;
  await (canAsk ? setUpGuided : setUpUnattended)(plan, destination, options);
}
