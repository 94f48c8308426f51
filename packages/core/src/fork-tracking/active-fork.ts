/** The fork that has taken over a place. */
import { commandHints } from "../channels/accounts.ts";
import type { Outcome } from "../kernel/command.ts";
import type { Context } from "../kernel/context.ts";
import type { Fork } from "../records/conversations.ts";
import { type AccountRef, bindingKey, type PersonAt } from "../records/route.ts";

export async function openForkAt({ store }: Context, at: PersonAt): Promise<Fork | undefined> {
  const [found] = await store.find("conversations", { bindingKey: bindingKey(at), state: "open" });
  return found?.kind === "fork" ? found : undefined;
}

/** The commands that close a fork, as a phrase. */
export function waysToLeave(ctx: Context, account: AccountRef): string {
  const hint = commandHints(ctx, account);
  return `${hint("save")}, ${hint("report")} or ${hint("discard")}`;
}

/** An open fork holds its place, so moving the home under it would seem to do nothing. */
export const leaveTheForkFirst = (ctx: Context, account: AccountRef): Outcome => ({
  say: `A fork is open here. Leave it first, with ${waysToLeave(ctx, account)}.`,
});
