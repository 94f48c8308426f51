/** `render` is synchronous, so one that never returns would stop every channel. */
import { createContext, Script } from "node:vm";
import type { ChannelPlugin, Logger, Markdown, Rendered } from "@forkline/sdk";
import { loadedBundledPlugins } from "./bundled.ts";

const LONGEST_MS = 2000;
/** How long a `render` that timed out is skipped. Each answer is rendered many times. */
const SKIP_MS = 10 * 60_000;

function isRendered(value: Partial<Rendered> | undefined): value is Rendered {
  const size = value?.size ?? 0;
  return typeof value?.text === "string" && Number.isFinite(size) && size >= 0;
}

/**
 * Gives an outside plugin a `render` that returns a sound result in time, or else throws, which
 * makes the host send the text as written. The first failure is logged.
 */
export function guardRender(plugin: ChannelPlugin, log: Logger): ChannelPlugin {
  if (!plugin.render || loadedBundledPlugins.has(plugin)) return plugin;
  // A `vm` timeout is the only way to interrupt a synchronous call.
  const script = new Script("work()");
  const context = createContext({});
  let skipUntil = 0;
  let hasFailed = false;

  function render(tree: Markdown.Root): Rendered {
    if (performance.now() < skipUntil) throw new Error("render is not called for now");
    try {
      context.work = () => plugin.render?.(tree);
      const content = script.runInContext(context, { timeout: LONGEST_MS });
      if (isRendered(content)) return content;
      throw new TypeError("render must return { text }, with no promise");
    } catch (error) {
      const isStuck = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      if (isStuck) skipUntil = performance.now() + SKIP_MS;
      if (isStuck || !hasFailed) {
        log.error({ error }, "The plugin's render failed, so text is sent as written");
      }
      hasFailed = true;
      throw error;
    }
  }
  return Object.create(plugin, { render: { value: render, enumerable: true } });
}
