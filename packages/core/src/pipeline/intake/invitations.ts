/** Invitations to a chat, on platforms where the assistant has to accept them. */
import type { Invitation } from "@forkline/sdk";
import { policyAt } from "../../access/rules.ts";
import type { UserAction } from "../../kernel/command.ts";
import { FAIL_FAST } from "../../kernel/commit.ts";
import type { Runtime } from "../../kernel/context.ts";
import { findHandler } from "../../kernel/feature.ts";
import type { AccountRef } from "../../records/route.ts";
import { actionOf } from "./decide.ts";

/** Stores a pairing request, if the policy has those. Nothing can be said in a chat not yet joined. */
async function noteStranger(runtime: Runtime, action: UserAction): Promise<void> {
  const greet = findHandler(runtime, (feature) => feature.greetStranger);
  const greeting = await greet?.(runtime, action);
  await runtime.commit(greeting?.changes ?? [], FAIL_FAST);
}

export async function mayJoin(
  runtime: Runtime,
  { channel, accountId }: AccountRef,
  invitation: Invitation,
): Promise<boolean> {
  const { place, sender, isRepeat } = invitation;
  const item = { id: `invitation ${place.chatId}`, channel, accountId };
  const { action, isAllowed } = await actionOf(runtime, item, invitation);
  if (!isAllowed) {
    if (place.chatType === "direct" && !isRepeat && !sender.isBot)
      await noteStranger(runtime, action);
    return false;
  }
  // An open group policy is not enough, or a stranger could get around `dmPolicy` by making a group.
  const asDirect = { channel, accountId, place: { ...place, chatType: "direct" as const } };
  return action.asked.person.named || policyAt(runtime.config(), asDirect) === "open";
}
