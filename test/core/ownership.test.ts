import { Engine } from "@forkline/core";
import { accountsOf } from "@forkline/gateway";
import { createModel } from "@forkline/models";
import { expect, onTestFinished, test } from "vitest";
import { turns } from "../forks/support.ts";
import { startInProcess } from "../support/in-process.ts";
import { gate, openWorld } from "../support/setup.ts";

test("a second engine on the same store leaves live work alone, and takes it when the first stops", async () => {
  const world = await openWorld();
  const { engine, store, log, config } = await startInProcess(world);
  const chat = world.direct("telegram");
  world.model.script({ text: "From the first", hold: gate().hold }, "From the second");
  await chat.say("go");
  await world.model.until(() => turns(world).length === 1);

  const model = await createModel(config().model);
  const accounts = accountsOf(config(), log);
  const second = new Engine({ config: config().core, store, model, accounts, log });
  onTestFinished(() => second.stop());
  await second.start();
  await chat.ask("!status", "Now: answering");
  expect(turns(world)).toHaveLength(1);
  expect(second.context.accounts.get("telegram/default").health.state).toBe("starting");

  await engine.stop();
  await chat.next("From the second");
  expect((await chat.settle()).map(({ text }) => text)).toEqual(["From the second"]);
});
