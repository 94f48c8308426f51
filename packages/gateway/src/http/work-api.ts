/** Messages, jobs and failed deliveries. */
import { setImmediate } from "node:timers/promises";
import { dismissDelivery, findHandler, type OperatorResult, retryDelivery } from "@forkline/core";
import { Hono, type Context as Request } from "hono";
import { arrivalViews } from "../console/arrivals.ts";
import {
  deliveriesView,
  deliveryResult,
  failureViews,
  firstFailedParts,
} from "../console/deliveries.ts";
import { jobsView } from "../console/jobs.ts";
import type { Running } from "../running.ts";
import { numberOf, queryOf, respond } from "./requests.ts";

const NO_JOBS: OperatorResult = { kind: "missing", reason: "This gateway runs no jobs." };

const DELIVERY_ACTIONS = { retry: retryDelivery, dismiss: dismissDelivery };

export function workApi({ engine }: Running): Hono {
  const ctx = engine.context;
  const jobActions = {
    run: findHandler(ctx, (feature) => feature.runJobNow),
    cancel: findHandler(ctx, (feature) => feature.cancelJob),
  };
  const filterOf = (c: Request): Parameters<typeof arrivalViews>[1] => ({
    before: queryOf(c, "before"),
    account: queryOf(c, "account"),
    statuses: queryOf(c, "status")?.split(","),
    search: queryOf(c, "search"),
  });
  const api = new Hono()
    .get("/arrivals", async (c) => c.json(await arrivalViews(ctx, filterOf(c))))
    .get("/jobs", async (c) => {
      const [offset, limit] = [numberOf(c, "offset"), numberOf(c, "limit")];
      return c.json(await jobsView(ctx, { offset, limit, before: queryOf(c, "before") }));
    })
    .get("/failures", async (c) => c.json(await failureViews(ctx)))
    .get("/deliveries", async (c) => c.json(await deliveriesView(ctx, queryOf(c, "before"))))
    .get("/deliveries/:key", async (c) => c.json(await deliveryResult(ctx, c.req.param("key"))));

  for (const [name, action] of Object.entries(jobActions)) {
    api.post(`/jobs/:id/${name}`, async (c) =>
      respond(c, action ? await engine.perform((it) => action(it, c.req.param("id"))) : NO_JOBS),
    );
  }
  for (const [name, action] of Object.entries(DELIVERY_ACTIONS)) {
    api.post(`/failures/:id/${name}`, async (c) =>
      respond(c, await engine.perform((it) => action(it, c.req.param("id")))),
    );
    // The oldest go first, so that each chat gets its messages in their order.
    api.post(`/failures/${name}`, async (c) => {
      const counts = { done: 0, refused: 0, missing: 0 };
      for (const id of await firstFailedParts(ctx)) {
        counts[(await engine.perform((it) => action(it, id))).kind] += 1;
        await setImmediate();
      }
      return c.json({ done: counts.done, refused: counts.refused });
    });
  }
  return api;
}
