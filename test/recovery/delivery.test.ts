import type { Fault } from "@forkline/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Pacer } from "../../packages/core/src/delivery/pacer.ts";
import { openWorld } from "../support/setup.ts";
import { APPS, World } from "../support/world.ts";
import { paragraph, sql, startWithLimits, textsOf } from "./support.ts";

describe.each(APPS)("on %s", (app) => {
  let world: World;
  beforeAll(async () => {
    world = await World.open({
      apps: [app],
      config: { channels: { [app]: { streaming: false } } },
    });
    await world.start();
  });
  afterAll(() => world.close());

  async function shownAfter(...faults: Fault[]): Promise<string[]> {
    const chat = world.group(app);
    world.apps[app].failNext(...faults);
    await chat.ask("ping");
    return textsOf(await chat.settle());
  }

  test("an event that comes twice is answered once", async () => {
    world.apps[app].duplicateNext();
    expect(await shownAfter()).toEqual(["You said: ping"]);
  });

  test("three 429s in a row delay an answer, and do not lose it", async () => {
    const limited = { kind: "rate-limit", retryAfterMs: 50 } as const;
    expect(await shownAfter(limited, limited, limited)).toEqual(["You said: ping"]);
  });

  test("a 500 and a reset before acceptance give one answer", async () => {
    expect(await shownAfter({ kind: "server-error" }, { kind: "reset-before" })).toHaveLength(1);
  });

  test("a reset after acceptance gives a second copy on Telegram only", async () => {
    expect(await shownAfter({ kind: "reset-after" })).toHaveLength(app === "telegram" ? 2 : 1);
  });

  test("a part that can never be sent is recorded with its reason, and blocks nothing", async () => {
    const chat = world.direct(app);
    world.apps[app].failNext({ kind: "forbidden" });
    await chat.say("lost");
    await world.logged(({ msg }) => msg === "A message cannot be delivered");
    await chat.ask("next");
    expect(textsOf(await chat.settle())).toEqual(["You said: next"]);
    expect(sql(world, "SELECT data ->> '$.failure' FROM parts WHERE state = 'failed'")).toEqual([
      expect.stringMatching(/blocked by the user|Missing Permissions|restricted_action/),
    ]);
  });
});

test("a chat gets its burst at once and then waits, while another chat does not", async () => {
  const config = { channels: { telegram: { pacing: true, streaming: false } } };
  const world = await openWorld({ config });
  await startWithLimits(world, { pace: { direct: { burst: 2, everyMs: 3_600_000 } } });
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  world.model.script(["one", "two", "three"].map(paragraph).join("\n\n"));
  await sam.ask("go", "two word");
  await kim.ask("hello");
  await kim.ask("again");
  expect(textsOf(sam.messages())).toEqual(["one", "two"].map(paragraph));
});

test("a rate limit holds its chat for the stated time, and no other chat", async () => {
  const world = await openWorld();
  await startWithLimits(world, {});
  const { telegram } = world.apps;
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  const sendsTo = ({ place }) =>
    telegram.calls.filter(
      ({ method, params }) => method === "sendMessage" && String(params.chat_id) === place.chatId,
    );
  telegram.failNext({ kind: "rate-limit", retryAfterMs: 3_600_000 });
  await sam.say("held");
  await telegram.until(() => sendsTo(sam).length > 0);
  await kim.ask("hello");
  await kim.ask("again");
  expect(sendsTo(sam)).toHaveLength(1);
});

describe("the pacer", () => {
  const pace = { burst: 3, everyMs: 100 };

  /** When each write goes out, if each is made as soon as it may be. */
  function timesOf(writes, prepare = (_: Pacer): void => {}): number[] {
    let now = 1000;
    const pacer = new Pacer(() => now);
    prepare(pacer);
    return writes.map((write) => {
      if (typeof write === "number") now += write;
      else {
        now += pacer.delay(write);
        pacer.take(write);
      }
      return now - 1000;
    });
  }

  test("allows a burst, then keeps the pace, and saves up one burst at most", () => {
    const write = [["chat", pace]];
    const five = Array(5).fill(write);
    expect(timesOf([...five, 9800, ...five])).toEqual([
      ...[0, 0, 0, 100, 200],
      ...[10_000, 10_000, 10_000, 10_000, 10_100, 10_200],
    ]);
  });

  test("holds an account's chats to the account's pace together", () => {
    const writes = ["a", "b", "c", "d", "e"].map((chat) => [
      [chat, pace],
      ["account", { burst: 2, everyMs: 30 }],
    ]);
    expect(timesOf(writes)).toEqual([0, 0, 30, 60, 90]);
  });

  test("keeps the longer of two imposed waits, where there is no pace too", () => {
    const hold = (pacer: Pacer): void => {
      pacer.hold("chat", 3000);
      pacer.hold("chat", 10);
    };
    expect(timesOf([[["other"]], [["chat"]]], hold)).toEqual([0, 3000]);
  });
});
