/** Runs a module's or an MCP server's tool. Nothing that it does can end the turn. */

import { reasonOf } from "@forkline/sdk";
import type { Core, Redaction } from "../core.ts";
import { type ToolOutcome, toolError } from "../feature.ts";
import { update } from "../ports/store.ts";
import type { UserTool } from "../ports/toolbox.ts";
import { TimedOut, within } from "../support/wait.ts";
import { count, shorten } from "../support/words.ts";
import type { Site } from "./site.ts";

const LONGEST_RESULT = 50_000;
export const LONGEST_ERROR = 2000;

/** Secrets go before the cut, which could leave half of one. */
function fit(core: Core, text: string, length: number, how?: Redaction): string {
  const shown = shorten(core.redact(text.slice(0, 2 * length), how), length);
  return text.length > length ? `${shown}\n[Cut: it had ${count(text.length)} characters.]` : shown;
}

/** A call that began and has no result was running when the process ended. */
export const wasCutOff = ({ run, key }: Site): boolean => run.turn.startedCall === key;

export async function runUserTool(core: Core, site: Site, tool: UserTool): Promise<ToolOutcome> {
  const { run, call, key } = site;
  run.turn.startedCall = key;
  await core.journal.commit([update("turns", run.turn.id, { startedCall: key })]);
  try {
    // The original is part of the history, which a tool must not be able to change.
    const input = structuredClone(call.input);
    const text = await within(core.config().tools.timeout, run.signal, (signal) =>
      tool.run(input, { signal }),
    );
    return { text: fit(core, text, LONGEST_RESULT, { knownOnly: true }) };
  } catch (error) {
    core.signal.throwIfAborted();
    if (run.signal.aborted) return toolError("Outcome unknown: the turn was stopped as this ran.");
    const reason = fit(core, reasonOf(error), LONGEST_ERROR);
    core.log.warn({ tool: tool.name, reason }, "A tool failed");
    return toolError(
      error instanceof TimedOut ? `${reason} (tools.timeout). It may have had an effect.` : reason,
    );
  }
}
