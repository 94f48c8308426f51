/** One gateway runs Telegram beside outside plugins that each go wrong in one way. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openWorld } from "../support/setup.ts";

const WAYS = {
  throws: 'throw new Error("on purpose")',
  rejects: 'return Promise.reject(new Error("on purpose"))',
  hangs: "return new Promise(() => {})",
  strays: 'Promise.reject(new TypeError("on purpose"))',
  crashes: 'setTimeout(() => { throw new Error("on purpose"); })',
  breaksOurs: "Promise.resolve(null).then(toPlainText)",
  spins: "for (;;)",
};

/** Sam says hello once it is connected. It logs when it reaches its fault, and what it sends. */
function source(method: string, way: string): string {
  const at = (name: string) => (name === method ? `log.info({}, "Reached"); ${WAYS[way]};` : "");
  return `
import { toPlainText } from "forkline/sdk";
let log;
export default {
  id: "outside", apiVersion: 1, limits: { textLength: 2000 }, threading: { style: "none" },
  render(tree) { ${at("render")} return { text: toPlainText(tree) }; },
  open(context) {
    log = context.log;
    ${at("open")}
    return {
      listen({ connected, message }) {
        ${at("listen")}
        connected();
        message({ id: "1", place: { chatId: "a", chatType: "direct" }, sender: { id: "a", name: "A" }, text: "hello outside" });
        return new Promise(() => {});
      },
      send(part) { ${at("send")} log.info({ text: part.content.text }, "Sent"); return part.key; },
    };
  },
};`;
}

async function openWith(method: string, ways: string[]) {
  const channels = Object.fromEntries(
    ways.map((way) => [way, { plugin: `./${way}.mjs`, allowFrom: ["a"] }]),
  );
  const world = await openWorld({ config: { channels } });
  for (const way of ways) writeFileSync(join(world.dir, `${way}.mjs`), source(method, way));
  return world;
}

async function startWith(method: string, ways: string[]) {
  const world = await openWith(method, ways);
  await world.start();
  const loggedBy = (way, fits) =>
    world.logged((entry) => entry.account === `${way}/default` && fits(entry));
  for (const way of ways) await loggedBy(way, ({ msg }) => msg === "Reached");
  return { world, loggedBy };
}

test.each(["open", "listen", "send"])(
  "plugins that throw or hang in %s harm no other channel",
  async (method) => {
    const { world } = await startWith(method, ["throws", "rejects", "hangs", "strays"]);
    const chat = world.direct("telegram");
    await chat.ask("first");
    await chat.ask("second");
    expect(JSON.stringify(world.logs)).toContain("on purpose");
    expect(await world.stop()).toBe(0);
  },
);

test.each([
  ["an uncaught exception", "crashes", /crashes\.mjs/],
  ["an unhandled failure in Forkline's own code", "breaksOurs", /TypeError/],
])("%s is logged with its stack, and stops the gateway with status 1", async (_, way, stack) => {
  const world = await openWith("listen", [way]);
  const { exited } = world.launch();
  const entry = await world.logged(({ msg }) => msg.includes("not handled"));
  expect(entry).toMatchObject({ level: "error", stack: expect.stringMatching(stack) });
  expect(await exited).toBe(1);
  expect(world.logs.at(-1).msg).toBe("Stopped");
});

test("a render that throws, hangs or spins is logged, and every channel gets its answer", async () => {
  const ways = ["throws", "rejects", "hangs", "spins"];
  const { world, loggedBy } = await startWith("render", ways);
  await world.direct("telegram").ask("still here");
  for (const way of ways) {
    await loggedBy(way, ({ msg }) => msg.includes("render failed"));
    await loggedBy(way, ({ msg, text }) => msg === "Sent" && text.includes("hello outside"));
  }
  expect(await world.stop()).toBe(0);
});
