/** Letting people in and out, and erasing them. */
import {
  approvePairing,
  countErasable,
  declinePairing,
  describeErasure,
  findPerson,
  revokeGrant,
} from "@forkline/core";
import { reasonOf } from "@forkline/sdk";
import { Hono } from "hono";
import type { ErasedView, StoredView } from "../console/page-views.ts";
import { pairingViews, peopleView } from "../console/people.ts";
import type { Running } from "../running.ts";
import { numberOf, queryOf } from "./requests.ts";

const NO_CODE = { error: "That code is unknown or has expired. Ask them to write again." };
const NO_PERSON = { error: "Nobody has that name or identity." };

export function peopleApi({ engine, store, log }: Running): Hono {
  const ctx = engine.context;
  return new Hono()
    .get("/pairings", async (c) => c.json(await pairingViews(store, ctx.now())))
    .get("/people", async (c) =>
      c.json(await peopleView(ctx, queryOf(c, "search") ?? "", numberOf(c, "offset") ?? 0)),
    )
    .post("/pairings/:code/approve", async (c) => {
      const grant = await approvePairing(store, c.req.param("code"), ctx.now());
      if (!grant) return c.json(NO_CODE, 404);
      log.info({ identity: grant.id }, "Approved a pairing");
      return c.json({ identity: grant.id });
    })
    .post("/pairings/:code/decline", async (c) =>
      (await declinePairing(store, c.req.param("code"), ctx.now()))
        ? c.body(null, 204)
        : c.json(NO_CODE, 404),
    )
    .get("/people/:id/stored", async (c) => {
      const person = await findPerson(ctx, c.req.param("id"));
      if (!person) return c.json(NO_PERSON, 404);
      const summary = describeErasure(await countErasable(ctx, person));
      return c.json<StoredView>({ summary, identities: person.identities });
    })
    .post("/people/:id/erase", async (c) => {
      const person = await findPerson(ctx, c.req.param("id"));
      if (!person) return c.json(NO_PERSON, 404);
      try {
        const result = await engine.erase(person);
        return c.json<ErasedView>({
          summary: describeErasure(result),
          copiesLeft: result.copiesLeft,
        });
      } catch (error) {
        return c.json({ error: `Erasing did not finish: ${reasonOf(error)}` }, 500);
      }
    })
    .post("/grants/:identity/revoke", async (c) => {
      const identity = c.req.param("identity");
      if (!(await revokeGrant(store, identity))) {
        return c.json({ error: `${identity} is not let in by pairing or linking.` }, 404);
      }
      log.info({ identity }, "Revoked a pairing or link");
      return c.body(null, 204);
    });
}
