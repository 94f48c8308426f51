/** A world for one test. It is closed afterwards, and no emulator may have refused a request. */
import { expect, onTestFailed, onTestFinished } from "vitest";
import { World, type WorldOptions } from "./world.ts";

export async function openWorld(options?: WorldOptions): Promise<World> {
  const world = await World.open(options);
  onTestFailed(() => {
    const said = Object.values(world.apps).flatMap((app) =>
      app.messages().map(({ text }) => text.slice(0, 200)),
    );
    console.error({ said: said.slice(-20), logs: world.logs.slice(-20), refused: world.refused() });
  });
  onTestFinished(() => world.close());
  return world;
}

/** With the built gateway running. */
export async function startWorld(options?: WorldOptions): Promise<World> {
  const world = await openWorld(options);
  onTestFinished(() => expect(world.refused()).toEqual([]));
  await world.start();
  return world;
}

/** A promise for a scripted reply's `hold`, and the function that lets it go on. */
export function gate(): { hold: Promise<void>; release(): void } {
  let release = (): void => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { hold, release };
}

/** A config under which a second message on Telegram waits for the answer to the first. */
export const QUEUEING = { channels: { telegram: { whileBusy: "queue" } } };
