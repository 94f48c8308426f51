import { APPS, type World } from "../support/world.ts";

/**
 * `real`: the platforms' own limits, which the gateway paces itself for. `brief`: limits that last
 * a second at most, with pacing off, so that a short run meets them and need not wait long.
 */
export type RateLimits = "real" | "brief";

export function enforceRateLimits(world: World, kind: RateLimits): void {
  const { telegram, discord, slack } = world.apps;
  if (kind === "real") {
    for (const app of APPS) {
      world.apps[app].enforceRateLimits();
      world.configure({ channels: { [app]: { pacing: true } } });
    }
    return;
  }
  const brief = { calls: 6, perMs: 500 };
  const each = (...names: string[]) => Object.fromEntries(names.map((name) => [name, brief]));
  const messages = "/channels/:id/messages";
  telegram.enforceRateLimits(each("direct", "group"));
  discord.enforceRateLimits(
    each(`POST ${messages}`, `GET ${messages}`, `PATCH ${messages}/:id`, `DELETE ${messages}/:id`),
  );
  const reads = { calls: 50, perMs: 1000 };
  slack.enforceRateLimits({
    ...each("chat.postMessage", "chat.update", "chat.delete"),
    "conversations.history": reads,
    "conversations.replies": reads,
    "conversations.info": reads,
  });
}
