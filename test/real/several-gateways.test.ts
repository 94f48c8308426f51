import { expect, test } from "vitest";
import { faultsIn } from "../chaos/check.ts";
import { Chaos } from "../chaos/run.ts";

test("three gateways lose, misplace and repeat nothing through each kind of fault", {
  timeout: 300_000,
}, async () => {
  const report = await Chaos.run({
    seed: 1,
    messages: 100,
    kills: 4,
    rateLimits: "brief",
    outageMs: 0,
    patienceMs: 90_000,
    episodes: "one app",
    fleet: { size: 3, takeoverAfter: "10s" },
  });
  expect(faultsIn(report.findings)).toEqual([]);
  expect(report).toMatchObject({
    refused: [],
    faults: {
      "gateway killed": 1,
      "gateway frozen": 1,
      "connections cut": 1,
      "database restarted": 1,
    },
  });
});
