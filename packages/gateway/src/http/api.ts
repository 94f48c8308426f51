/** `/api`: what the console reads and does. The token has been checked by here. */
import { accountKey, approvePairing, retryDelivery, ruleAt } from "@forkline/core";
import { Hono } from "hono";
import {
  accountViews,
  arrivalViews,
  failureViews,
  jobsView,
  pairingViews,
  transcript,
  usageView,
} from "../console/index.ts";
import type { Running } from "../running.ts";
import { chatApi, webchatAddress } from "./chat-api.ts";
import type { SessionView } from "./views.ts";

const USAGE_DAYS = 30;

function sessionOf({ engine, config }: Running): SessionView {
  const { core, model } = config();
  const { attachmentBytes, messageCharacters } = core.limits;
  const address = webchatAddress(engine);
  return {
    assistant: core.assistant.name,
    model: model.provider === "echo" ? undefined : core.model.id,
    chat: address && {
      account: accountKey(address),
      attachmentBytes,
      messageCharacters,
      edits: ruleAt(core, address, "onEdit") !== "ignore",
    },
  };
}

export function apiRoutes(gateway: Running): Hono {
  const { engine, store, log } = gateway;
  const ctx = engine.context;
  return new Hono()
    .route("/chat", chatApi(engine))
    .get("/session", (c) => c.json(sessionOf(gateway)))
    .get("/accounts", async (c) => c.json(await accountViews(ctx)))
    .get("/jobs", async (c) => c.json(await jobsView(ctx)))
    .get("/pairings", async (c) => c.json(await pairingViews(store, ctx.now())))
    .get("/failures", async (c) => c.json(await failureViews(ctx)))
    .get("/usage", async (c) => c.json(await usageView(ctx, USAGE_DAYS)))
    .get("/arrivals", async (c) =>
      c.json(await arrivalViews(ctx, c.req.query("before") || undefined)),
    )
    .get("/conversations/:id", async (c) => {
      const found = await transcript(store, c.req.param("id"), c.req.query("last") || undefined);
      return found
        ? c.json(found)
        : c.json({ error: "There is no such conversation or entry." }, 404);
    })
    .post("/pairings/:code/approve", async (c) => {
      const grant = await approvePairing(store, c.req.param("code"), ctx.now());
      if (!grant) {
        return c.json(
          { error: "That code is unknown or has expired. Ask them to write again." },
          404,
        );
      }
      log.info({ identity: grant.id }, "Approved a pairing");
      return c.json({ identity: grant.id });
    })
    .post("/failures/:id/retry", async (c) =>
      (await engine.perform((ctx) => retryDelivery(ctx, c.req.param("id")))).kind === "done"
        ? c.body(null, 204)
        : c.json({ error: "That delivery is not among the failed ones." }, 404),
    );
}
