/** `/api`: what the console reads and does. The token has been checked by here. */
import { accountKey, ruleAt } from "@forkline/core";
import { Hono } from "hono";
import { accountViews } from "../console/accounts.ts";
import { healthView } from "../console/health.ts";
import { transcript } from "../console/index.ts";
import { usageView } from "../console/usage.ts";
import type { Running } from "../running.ts";
import { chatApi, webchatAddress } from "./chat-api.ts";
import { modesApi } from "./modes-api.ts";
import { peopleApi } from "./people-api.ts";
import type { SessionView } from "./views.ts";
import { workApi } from "./work-api.ts";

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
  const { engine, store } = gateway;
  const ctx = engine.context;
  return new Hono()
    .route("/chat", chatApi(engine))
    .route("/", modesApi(gateway))
    .route("/", peopleApi(gateway))
    .route("/", workApi(gateway))
    .get("/session", (c) => c.json(sessionOf(gateway)))
    .get("/health", async (c) => c.json(await healthView(gateway)))
    .get("/accounts", async (c) => c.json(await accountViews(ctx)))
    .get("/usage", async (c) => c.json(await usageView(ctx, USAGE_DAYS)))
    .get("/conversations/:id", async (c) => {
      const found = await transcript(store, c.req.param("id"), c.req.query("last") || undefined);
      return found
        ? c.json(found)
        : c.json({ error: "There is no such conversation or entry." }, 404);
    });
}
