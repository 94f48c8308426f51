import { accountOf, type Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Run } from "../feature.ts";
import type { Change } from "../ports/store.ts";

/** A turn's one status line; empty text removes it. It is a notice, so it never uses `first`. */
export async function showProgress(
  core: Core,
  { turn, history }: Run,
  text: string,
): Promise<Change[]> {
  const api = accountOf(core, turn.route)?.api;
  const canTidyUp = api?.edit && api.delete;
  if (history.conversation.job || (text && !canTidyUp)) return [];
  return notice(core, { turnId: turn.id, route: turn.route, slot: "progress" }, text);
}
