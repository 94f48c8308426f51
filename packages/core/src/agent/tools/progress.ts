import { capabilitiesAt } from "../../channels/accounts.ts";
import { notice } from "../../delivery/compose.ts";
import { progressSlot } from "../../delivery/turn-slots.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnContext } from "../../kernel/turn.ts";

/** Sets a turn's one status line; empty text removes it. The line is a notice, so it spares `first`. */
export async function showProgress(
  ctx: Context,
  { turn, showsStatus }: TurnContext,
  text: string,
): Promise<Change[]> {
  const can = capabilitiesAt(ctx, turn.route);
  const canTidyUp = can.edit && can.delete;
  if (!showsStatus || (text && !canTidyUp)) return [];
  return notice(ctx, progressSlot(turn), text);
}
