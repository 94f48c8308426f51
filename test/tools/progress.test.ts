import { describe, expect, test } from "vitest";
import { APPS, type World } from "../support/world.ts";
import { call, finish, shareWorld, withModule, worker } from "./support.ts";

/** Whether the progress line, the text before the calls and the answer quote the question. */
const QUOTES = { off: [false, false, false], first: [true, true, false], all: [true, true, true] };

describe.each(["off", "first", "all"])("under %s", (replyToMode) => {
  const channels = Object.fromEntries(APPS.map((app) => [app, { replyToMode }]));
  const config = withModule({ channels, workers: worker("helper", ["wait"]) });
  let world: World;
  shareWorld({ apps: APPS, config }, (opened) => {
    world = opened;
  });

  test.each(APPS)("on %s one line is edited, removed, and uses no reply slot", async (app) => {
    const sam = world.group(app);
    world.model.script(
      call("wait", { until: `${app}-1` }),
      { text: "Asking the helper.", ...call("helper", { input: "Go" }) },
      call("wait", { until: `${app}-2` }),
      "The helper is done.",
      "All done.",
    );
    const question = await sam.say("Do it");
    const line = await sam.next("Working: wait…");
    finish(world, `${app}-1`);
    const edited = await sam.driver.until(() =>
      sam.messages().find((message) => sam.read(message) === "Working: helper → wait…"),
    );
    expect(edited.id).toBe(line.id);
    finish(world, `${app}-2`);
    await sam.next("All done.");

    const left = await sam.at(line.place).settle();
    expect(left.map((message) => sam.read(message))).toEqual(["Asking the helper.", "All done."]);
    const thread = app === "slack" && replyToMode !== "off" ? question : sam.place.threadId;
    expect([line, ...left].map(({ place, replyToId }) => [place.threadId, replyToId])).toEqual(
      QUOTES[replyToMode].map((quotes) => [
        thread,
        quotes && app !== "slack" ? question : undefined,
      ]),
    );
  });

  test("the line is removed when the turn is stopped", async () => {
    const sam = world.direct("telegram");
    world.model.script(call("wait", { until: "never" }));
    await sam.ask("Do it", "Working: wait…");
    await sam.ask("!stop", "Stopped");
    expect((await sam.settle()).map(({ text }) => text)).toEqual(["Stopped."]);
  });
});
