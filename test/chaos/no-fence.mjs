/**
 * Turns fencing off in a built gateway, with `node --import`: its leases never learn that they are lost,
 * so it goes on committing and sending after others have taken over.
 */
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FENCE = /lost: ?\w+\.ended,\s*confirm:/;

/** @type {import("node:module").LoadHook} */
export async function load(url, context, next) {
  const loaded = await next(url, context);
  const source = String(loaded.source);
  if (!source.includes("pg_try_advisory_lock")) return loaded;
  if (!FENCE.test(source)) throw new Error(`The fence is not in ${url}. Update no-fence.mjs.`);
  return { ...loaded, source: source.replace(FENCE, "unused:") };
}

if (isMainThread) register(import.meta.url);
