/** A reminder stays with the assistant that took it, also when another takes over its chat. */
import { storedAssistants } from "../../access/assistants.ts";
import type { Context } from "../../kernel/context.ts";
import { timersOfKind } from "../../kernel/work.ts";
import { chatKey, type Route, scopeOf } from "../../records/route.ts";
import type { Timer } from "../../records/waiting.ts";

/** The reminders that other assistants took in this chat. People see and cancel them, but no model reads them. */
export async function leftByOthers(ctx: Context, route: Route): Promise<Timer<"schedule">[]> {
  const others = (await storedAssistants(ctx)).filter((id) => id !== route.assistant);
  const lists = others.map((assistant) =>
    timersOfKind(ctx, "schedule", { scope: scopeOf({ ...route, assistant }) }),
  );
  return (await Promise.all(lists))
    .flat()
    .filter(({ data }) => chatKey(data.route) === chatKey(route));
}
