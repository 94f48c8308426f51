/** How a message has ended, or how far it has come. */
import { actionIdOf, type Context, type InboxItem, type Input, ownLinkId } from "@forkline/core";
import { deliveryOfTurn } from "./deliveries.ts";
import type { ArrivalStatus, ArrivalView } from "./page-views.ts";

/** For an event that started no turn, by its decision's explanation. The first match counts. */
const STATUS_OF_OUTCOME: [RegExp, ArrivalStatus][] = [
  [/^(Ignored\. )?Handling it failed/, "failed"],
  [/^Refused/, "refused"],
  [/^Ignored|^Kept as context|^The sender (is|was still) a stranger/, "ignored"],
  [/^The platform could not deliver/, "undelivered"],
];

/** The messages that are in a queue or a turn now, by the ids of their inbox rows. */
export type Unfinished = Map<string | undefined, "waiting" | "working">;

export async function unfinishedMessages({ store }: Context): Promise<Unfinished> {
  const idOf = (input: Input): string | undefined =>
    input.kind === "message" ? ownLinkId(input) : undefined;
  const queued = await store.find("queue", {});
  const running = (await store.find("turns", {})).flatMap(({ inputs }) => inputs);
  return new Map<string | undefined, "waiting" | "working">([
    ...queued.map((input) => [idOf(input), "waiting"] as const),
    ...running.map((input) => [idOf(input), "working"] as const),
  ]);
}

export async function statusOf(
  ctx: Context,
  item: InboxItem,
  unfinished: Unfinished,
): Promise<Pick<ArrivalView, "status" | "problem">> {
  const { outcome = "", result } = item;
  const progress = item.state === "new" ? "waiting" : unfinished.get(item.id);
  if (progress) return { status: progress };
  if (result?.stopped) return { status: "stopped" };
  if (result?.problem) return { status: "failed", problem: result.problem };
  if (result) return deliveryOfTurn(ctx, result.turnId);
  const decided = STATUS_OF_OUTCOME.find(([pattern]) => pattern.test(outcome))?.[1];
  if (decided) return { status: decided };
  // A command's answer may itself be a refusal, so its delivery does not count as an answer.
  const delivery = await deliveryOfTurn(ctx, actionIdOf(item));
  return ["delivered", "nothing-sent"].includes(delivery.status) ? { status: "handled" } : delivery;
}
