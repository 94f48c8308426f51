/** Runs a module's or an MCP server's tool. Such a tool cannot end the turn. */
import { type Redaction, reasonOf } from "@forkline/sdk";
import { DEFAULT_ASSISTANT } from "../../access/assistants.ts";
import type { Context, ModelRuntime } from "../../kernel/context.ts";
import { type ToolOutcome, toolError, toolResult } from "../../kernel/tool.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { update } from "../../ports/changes.ts";
import type { AttachedFile, CallOrigin, UserTool } from "../../ports/toolbox.ts";
import { isOwner } from "../../records/route.ts";
import { formatCount, shorten } from "../../support/strings.ts";
import { TimedOut, withTimeout } from "../../support/wait.ts";
import { resultWithFiles } from "./attached-files.ts";

const LONGEST_RESULT = 50_000;
export const LONGEST_ERROR = 2000;

/** Secrets are removed before the cut, which could leave half of one. */
function redactAndCut({ redact }: Context, text: string, length: number, how?: Redaction): string {
  const shown = shorten(redact(text.slice(0, 2 * length), how), length);
  if (text.length <= length) return shown;
  return `${shown}\n[Cut: it had ${formatCount(text.length)} characters.]`;
}

/** A call that began and has no result was running when the process ended. */
export const wasCutOff = ({ turn, callKey }: ToolCallContext): boolean =>
  turn.startedCall === callKey;

function originOf({ turn, assistant }: ToolCallContext): CallOrigin {
  const { person, channel, accountId: account, place, chatTitle: title } = turn.route;
  const { id, name, listedAs, identity } = person;
  const { chatId, chatType } = place;
  const unlisted = listedAs === undefined && { displayName: name };
  return {
    person: { id, name: listedAs ?? identity ?? id, owner: isOwner(person), ...unlisted },
    place: { channel, account, chatId, chatType, ...(title && { title }) },
    assistant: assistant.id ?? DEFAULT_ASSISTANT,
  };
}

export async function runUserTool(
  runtime: ModelRuntime,
  context: ToolCallContext,
  tool: Pick<UserTool, "name" | "run">,
): Promise<ToolOutcome> {
  const { turn, call, callKey, signal } = context;
  const attached: AttachedFile[] = [];
  turn.startedCall = callKey;
  await runtime.commit([update("turns", turn.id, { startedCall: callKey })]);
  try {
    // The original is part of the history, which a tool must not be able to change.
    const input = structuredClone(call.input);
    const text = await withTimeout(runtime.config().tools.timeout, signal, (toolSignal) =>
      tool.run(input, {
        ...originOf(context),
        signal: toolSignal,
        attach: (file) => void attached.push(file),
      }),
    );
    const shown = redactAndCut(runtime, text, LONGEST_RESULT, { knownOnly: true });
    if (attached.length === 0) return toolResult(shown);
    return await resultWithFiles(runtime, context, shown, attached);
  } catch (error) {
    runtime.signal.throwIfAborted();
    if (signal.aborted) return toolError("Outcome unknown: the turn was stopped as this ran.");
    const reason = redactAndCut(runtime, reasonOf(error), LONGEST_ERROR);
    runtime.log.warn({ tool: tool.name, reason }, "A tool failed");
    return toolError(
      error instanceof TimedOut ? `${reason} (tools.timeout). It may have had an effect.` : reason,
    );
  }
}
