/** Makes a reply's tool calls valid for every provider, since any of them may get the history later. */
import type { ModelReply } from "../../ports/model.ts";
import type { Entry } from "../../records/entries.ts";
import { randomCode } from "../../support/ids.ts";

const VALID_WORD = /^[\w-]{1,64}$/;
/** The strictest servers take only ids of nine letters and digits. */
const ID_LENGTH = 9;

/** Replaces ids that are missing, malformed or already in `entries`, and mends malformed names. */
export function withValidCalls(reply: ModelReply, entries: Entry[]): ModelReply {
  if (reply.calls.length === 0) return reply;
  const used = new Set(
    entries.flatMap((entry) => (entry.kind === "assistant" ? entry.calls.map(({ id }) => id) : [])),
  );
  const calls = reply.calls.map((call) => {
    const id =
      VALID_WORD.test(call.id ?? "") && !used.has(call.id) ? call.id : randomCode(ID_LENGTH);
    used.add(id);
    const name = (call.name ?? "").replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
    if (name === call.name) return id === call.id ? call : { ...call, id };
    // The mended name must not run a tool that happens to have it.
    const problem = `There is no tool named ${JSON.stringify((call.name ?? "").slice(0, 100))}.`;
    return { ...call, id, name, problem };
  });
  // The provider's record holds the calls as they came.
  const isUnchanged = calls.every((call, index) => call === reply.calls[index]);
  return isUnchanged ? reply : { ...reply, calls, raw: undefined };
}
