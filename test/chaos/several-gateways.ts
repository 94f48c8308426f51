/** Gateways on one PostgreSQL that are killed, frozen and cut off, and whose server is restarted. */
import { setTimeout as sleep } from "node:timers/promises";
import { cutConnections, query } from "../postgres/database.ts";
import { Fleet, type Member } from "../postgres/fleet.ts";
import type { PostgresServer } from "../postgres/server.ts";
import { APPS, type World } from "../support/world.ts";
import type { StrikeContext, Target } from "./target.ts";

export interface FleetPlan {
  size: number;
  /** The gateways' `database.takeoverAfter`. */
  takeoverAfter: string;
  /** Given to each gateway's Node. */
  nodeOptions?: string[];
}

/** A write that had left a gateway when it was struck arrives within this time. */
const IN_FLIGHT_MS = 300;
/** After a takeover, the new holder gets this long to go on with the work before the old one wakes. */
const STAY_FROZEN_MS = 2000;

/** Makes a fault, and returns the function that ends it. */
type Fault = (victim: Member) => Promise<() => Promise<unknown>>;

export function severalGateways(world: World, server: PostgresServer, plan: FleetPlan): Target {
  const fleet = new Fleet(world, { nodeOptions: plan.nodeOptions });
  const url = world.databaseUrl ?? "";
  const isConnected = async ({ pid }: Member): Promise<boolean> =>
    (await query(url, `SELECT FROM pg_stat_activity WHERE application_name LIKE '%:${pid}'`))
      .length > 0;
  const faults: [name: string, fault: Fault][] = Object.entries<Fault>({
    "gateway killed": async (victim) => {
      await fleet.stop(victim, "SIGKILL");
      return () => fleet.add();
    },
    "gateway frozen": async (victim) => {
      victim.process.kill("SIGSTOP");
      return async () => {
        while (await isConnected(victim)) await sleep(250);
        await sleep(STAY_FROZEN_MS);
        victim.process.kill("SIGCONT");
      };
    },
    "connections cut": async (victim) => {
      await cutConnections(url, victim.pid);
      return async () => {};
    },
    "database restarted": async () => {
      await server.halt(strikes % 8 === 0 ? "fast" : "immediate");
      return server.resume;
    },
  });
  let strikes = 0;
  let endFault: (() => Promise<unknown>) | undefined;

  return {
    async start() {
      world.configure({ database: { takeoverAfter: plan.takeoverAfter } });
      await Promise.all(Array.from({ length: plan.size }, () => fleet.add()));
      await world.connected(0);
    },
    /** The faults take turns. Most hit a gateway that holds an account. */
    async strike({ dice, count, doubtLatest }: StrikeContext) {
      const [name = "", fault] = faults[strikes++ % faults.length] ?? [];
      const [holder, any] = [fleet.holderOf(dice.pick(APPS)), dice.pick(fleet.members)];
      const victim = (dice.percent(80) && holder) || any;
      // A new holder can send before its log says that it holds Telegram, so every fault casts doubt.
      const doubtInFlight = async (): Promise<void> => {
        for (const waitMs of [20, IN_FLIGHT_MS]) await sleep(waitMs).then(doubtLatest);
      };
      const end = await fault?.(victim);
      count(name);
      await doubtInFlight();
      endFault = async () => {
        await end?.();
        // A request that a gateway had begun before it froze leaves when it wakes.
        if (name === "gateway frozen") await doubtInFlight();
      };
    },
    restore: async () => void (await endFault?.()),
    stop: () => fleet.stopAll("SIGTERM"),
  };
}
