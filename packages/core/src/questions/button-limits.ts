import { accountOf } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import type { AccountRef } from "../records/route.ts";
import type { Piece } from "../text/split.ts";

/**
 * Whether the channel can show these options as buttons under the last piece. Dropping an option or
 * cutting a label would change the question, so a question that does not fit gets numbered choices.
 */
export function fitsButtons(
  ctx: Pick<Context, "accounts">,
  ref: AccountRef,
  options: string[],
  pieces: Piece[],
): boolean {
  const account = accountOf(ctx, ref);
  if (!account?.can.buttons) return false;
  const { limits } = account.plugin;
  const { text = "", size = text.length } = pieces.at(-1)?.content ?? {};
  return (
    options.length <= (limits.buttonCount ?? Infinity) &&
    options.every((label) => label.length <= (limits.buttonLabelLength ?? Infinity)) &&
    size <= (limits.buttonTextLength ?? Infinity)
  );
}
