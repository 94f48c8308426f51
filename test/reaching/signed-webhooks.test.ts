import { sign } from "@octokit/webhooks-methods";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { lastTurn, turns } from "../forks/support.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld } from "../support/setup.ts";

const secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
const KINDS = ["bearer", "github", "gitlab", "standard"];

/** The headers that each kind of sender adds to a delivery. */
const SIGNERS = {
  bearer: (key, id) => ({ authorization: `Bearer ${key}`, "idempotency-key": id }),
  github: async (key, id, body) => ({
    "x-hub-signature-256": await sign(key, body),
    "x-github-delivery": id,
    "x-github-event": "workflow_run",
  }),
  gitlab: (key, id) => ({ "x-gitlab-token": key, "idempotency-key": id }),
  standard: (key, id, body, at = new Date()) => ({
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
    "webhook-signature": new Webhook(key).sign(id, at, body),
  }),
};

test("each kind of sender is checked, and a delivery starts one job, also across a restart", async () => {
  const hooks = KINDS.map((verify) => [verify, { verify, secret, prompt: "Look", to: "sam" }]);
  const world = await openWorld({
    config: { webhooks: Object.fromEntries(hooks), http: { port: 0 } },
  });
  let gateway = await startInProcess(world);
  const post = async (name, headers, body) =>
    (await fetch(`${gateway.url}/hooks/${name}`, { method: "POST", headers: await headers, body }))
      .status;
  const body = '{ "état":  "failed" }\r\n';
  const deliver = (kind, id) => post(kind, SIGNERS[kind](secret, id, body), body);

  for (const kind of KINDS) {
    const wrong = SIGNERS[kind]("whsec_AAAAAAAAAAAAAAAAAAAAAAAA", "one", body);
    expect([kind, await post(kind, wrong, body), await post(kind, {}, body)]).toEqual([
      kind,
      401,
      401,
    ]);
    for (const other of KINDS.filter((each) => each !== kind)) {
      expect(await post(kind, SIGNERS[other](secret, "one", body), body)).toBe(401);
    }
    await Promise.all([deliver(kind, "one"), deliver(kind, "one")]);
    expect([await deliver(kind, "one"), await deliver(kind, "two")]).toEqual([200, 202]);
  }
  for (const kind of ["github", "standard"]) {
    expect(await post(kind, SIGNERS[kind](secret, "three", body), `${body} `)).toBe(401);
  }
  const stale = SIGNERS.standard(secret, "three", body, new Date(Date.now() - 600_000));
  expect(await post("standard", stale, body)).toBe(401);
  await world.logged(({ reason }) => reason === "Message timestamp too old");
  await gateway.engine.idle();
  expect(turns(world)).toHaveLength(8);

  await gateway.stop();
  gateway = await startInProcess(world);
  for (const kind of KINDS) expect(await deliver(kind, "one")).toBe(200);
  expect(await post("standard", SIGNERS.standard(secret, "text", "no JSON"), "no JSON")).toBe(202);
  await gateway.engine.idle();
  const form = String(new URLSearchParams({ payload: body }));
  expect(await post("github", SIGNERS.github(secret, "form", form), form)).toBe(202);
  await gateway.engine.idle();
  expect(turns(world)).toHaveLength(10);
  expect(lastTurn(world).lastText).toContain('> Event: workflow_run\n> { "état":  "failed" }');
});
