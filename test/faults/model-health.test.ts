import { expect, test } from "vitest";
import { SPEND_LIMIT } from "../../packages/models/test/emulator.ts";
import { gate } from "../support/setup.ts";
import { healthOf, startSite } from "../web/gateway.ts";

const WELL = { status: 200, model_up: 1 };
const BUSY = { status: 529, retryAfter: 0 };

test("health fails with the model and recovers with it, but not with one person's request", async () => {
  const site = await startSite({ apps: ["telegram"] });
  const { world } = site;
  const chat = world.direct("telegram");
  const failing = (reason) => ({
    status: 503,
    failing: [{ part: "model", reason: expect.stringContaining(reason) }],
    model_up: 0,
  });
  const linesWith = (text) => world.logs.filter(({ msg }) => msg === text);

  const { hold, release } = gate();
  world.model.script(BUSY, BUSY, BUSY, { text: "At last", hold });
  await chat.say("Hello");
  await world.model.until(() => world.model.requests.length === 4);
  expect(await healthOf(site)).toMatchObject({ ...failing("529"), model_failures_total: 3 });
  release();
  await chat.next("At last");
  expect(await healthOf(site)).toMatchObject(WELL);
  await chat.settle();

  for (const [reply, reason] of [
    [{ status: 401 }, "key was refused"],
    [SPEND_LIMIT, "spend limit"],
  ]) {
    world.model.respondWith(() => reply);
    await chat.ask("Hello", reason);
    expect(await healthOf(site)).toMatchObject(failing(reason));
    world.model.respondWith(undefined);
    await chat.ask(`Again after ${reply.status}`);
    expect(await healthOf(site)).toMatchObject(WELL);
  }

  world.model.script({ status: 400, message: "Not this one" }, BUSY, BUSY);
  await chat.ask("Hello", "Not this one");
  expect(await healthOf(site)).toMatchObject(WELL);
  await chat.ask("Busy twice");
  await world.reconfigure({ limits: { dailyTokensPerPerson: 1 } });
  await chat.ask("One more", "today's limit");
  expect(await healthOf(site)).toMatchObject(WELL);
  expect(linesWith("The model is failing")).toHaveLength(3);
  expect(linesWith("The model answers again")).toHaveLength(3);
});
