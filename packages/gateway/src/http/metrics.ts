/** `/metrics`. Counting starts with the server, and prom-client loads on the first scrape. */
import { describeGateways, type Engine, type GatewayView } from "@forkline/core";
import type { Registry } from "prom-client";
import { usageView } from "../console/index.ts";
import type { Failure } from "../health.ts";
import type { Running } from "../running.ts";

type Sample = [value: number, labels?: Record<string, string>];

interface Metric {
  name: string;
  help: string;
  label?: string;
  samples(): Sample[] | Promise<Sample[]>;
}

function counters({ events, context }: Engine): Metric[] {
  const received = new Map([...context.accounts.keys()].map((key) => [key, 0]));
  const totals = { turns: 0, failures: 0, modelFailures: 0 };
  // Each gateway counts only its own work, so that the counts of several add up.
  events.on("inboxItemStored", ({ accountKey: key }, origin) => {
    if (origin === "here") received.set(key, (received.get(key) ?? 0) + 1);
  });
  events.on("turnBegan", (_, origin) => origin === "here" && totals.turns++);
  events.on("deliveryFailed", (_, origin) => origin === "here" && totals.failures++);
  events.on("modelFailed", () => totals.modelFailures++);
  return [
    {
      name: "messages_received_total",
      help: "Messages and button presses that were stored.",
      label: "account",
      samples: () => [...received].map(([account, count]) => [count, { account }]),
    },
    { name: "turns_total", help: "Turns that began.", samples: () => [[totals.turns]] },
    {
      name: "delivery_failures_total",
      help: "Parts that were given up on.",
      samples: () => [[totals.failures]],
    },
    {
      name: "model_failures_total",
      help: "Attempts at a model call that failed.",
      samples: () => [[totals.modelFailures]],
    },
  ];
}

function gauges({ engine: { context }, health }: Running): Metric[] {
  const { store, accounts } = context;
  const size = async (count: Promise<number>): Promise<Sample[]> => [[await count]];
  const isUp = (name: Failure["part"]): Sample[] => [
    [Number(!health.failing().some(({ part }) => part === name))],
  ];
  return [
    {
      name: "store_up",
      help: "1 unless the database is locked, unwritable, unreachable or damaged.",
      samples: () => isUp("store"),
    },
    { name: "model_up", help: "1 unless the model is failing.", samples: () => isUp("model") },
    {
      name: "account_up",
      help: "1 while the account is connected.",
      label: "account",
      samples: () =>
        [...accounts].map(([account, { health }]) => [Number(health.state === "up"), { account }]),
    },
    {
      name: "messages_waiting",
      help: "Messages that wait for a turn.",
      samples: () => size(store.count("queue", {})),
    },
    {
      name: "turns_running",
      help: "Turns that have begun and not ended.",
      samples: () => size(store.count("turns", {})),
    },
    {
      name: "parts_due",
      help: "Parts that wait to be sent or edited.",
      samples: () => size(store.count("parts", { state: "due" })),
    },
    {
      name: "tokens_today",
      help: "Tokens since midnight in the configured time zone.",
      label: "kind",
      async samples() {
        const { days } = await usageView(context, 1);
        return days.flatMap(({ day: _, ...usage }) =>
          Object.entries(usage).map(([kind, count]): Sample => [count, { kind }]),
        );
      },
    },
  ];
}

function gatewayGauges({ engine, store }: Running): Metric[] {
  if (!store.peers) return [];
  const each = async (count: (gateway: GatewayView) => number): Promise<Sample[]> => {
    const gateways = await describeGateways(store, [...engine.context.accounts.values()]);
    return (gateways ?? []).map((gateway) => [count(gateway), { gateway: gateway.name }]);
  };
  return [
    {
      name: "gateway_accounts",
      help: "Accounts that each gateway on the database listens to.",
      label: "gateway",
      samples: () => each(({ accounts }) => accounts.length),
    },
    {
      name: "gateway_turns",
      help: "Turns that each gateway on the database is running.",
      label: "gateway",
      samples: () => each(({ turns }) => turns),
    },
  ];
}

async function registryOf(counted: Metric[], measured: Metric[]): Promise<Registry> {
  const { Counter, Gauge, Registry, collectDefaultMetrics } = await import("prom-client");
  const register = new Registry();
  for (const [Kind, metrics] of [
    [Counter, counted],
    [Gauge, measured],
  ] as const) {
    for (const { name, help, label, samples } of metrics) {
      const metric = new Kind({
        name: `forkline_${name}`,
        help,
        labelNames: label ? [label] : [],
        registers: [register],
        async collect(): Promise<void> {
          // A gauge that a damaged database cannot give is left out, so that the others still show.
          const now = await Promise.resolve(samples()).catch(() => undefined);
          metric.reset();
          if (!now && !label) metric.remove();
          for (const [value, labels = {}] of now ?? []) metric.inc(labels, value);
        },
      });
    }
  }
  collectDefaultMetrics({ register });
  return register;
}

/** Gives the function that answers a scrape. */
export function startMetrics(gateway: Running): () => Promise<{ type: string; text: string }> {
  const counted = counters(gateway.engine);
  let loading: Promise<Registry> | undefined;
  return async () => {
    loading ??= registryOf(counted, [...gauges(gateway), ...gatewayGauges(gateway)]);
    const registry = await loading;
    return { type: registry.contentType, text: await registry.metrics() };
  };
}
