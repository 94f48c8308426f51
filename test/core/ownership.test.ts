import { Engine } from "@forkline/core";
import { accountsOf, createGateway } from "@forkline/gateway";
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

test("a turn that is taken up after a restart waits until its channel's capabilities are known", async () => {
  const world = await openWorld();
  const first = await startInProcess(world);
  const chat = world.direct("telegram");
  world.model.script(
    { hold: gate().hold },
    { deltas: ["Streamed ", "again"], hold: gate().hold, holdAfter: 1 },
  );
  await chat.say("go");
  await world.model.until(() => turns(world).length === 1);
  await first.stop();

  const { hold, release } = gate();
  const only = accountsOf(first.config(), first.log).map((account) => ({
    ...account,
    open: () => hold.then(account.open),
  }));
  const second = await createGateway(first.config(), { log: first.log, only });
  world.onClose = second.stop;
  release();
  expect((await chat.next("Streamed")).text).not.toContain("again");
});
