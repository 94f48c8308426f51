/** A released gateway is killed in the middle of work, and the current build finishes that work. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { beforeAll, expect, test } from "vitest";
import { NEVER } from "../recovery/support.ts";
import type { Chat } from "../support/chat.ts";
import { parseLogLine } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import { call, events, happened, turns, withModule } from "../tools/support.ts";
import { buildCommit } from "./upgrade-build.ts";

const RELEASED_COMMIT = "3877455";

let releasedBin: string;
beforeAll(() => {
  releasedBin = buildCommit(RELEASED_COMMIT);
});

async function startReleased(world: World): Promise<void> {
  const env = { PATH: process.env.PATH, HOME: world.dir };
  const child = spawn(process.execPath, [releasedBin, "start"], { cwd: world.dir, env });
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => world.log(parseLogLine(line)));
  }
  world.child = { process: child, exited: once(child, "close").then(([status]) => status) };
  const died = world.child.exited.then(() => {
    throw new Error(`The released gateway ended: ${JSON.stringify(world.logs)}`);
  });
  await Promise.race([world.connected(0), died]);
}

const texts = async (chat: Chat) => (await chat.settle()).map((message) => chat.read(message));

test.each(APPS)("on %s, the work of a killed 0.1.0 gateway is finished once", async (app) => {
  const world = await openWorld({ apps: [app], config: withModule() });
  const { model } = world;
  const [streaming, job] = [world.direct(app), world.direct(app, 2)];
  const [tool, approval] = [await world.thread(app), await world.thread(app)];
  await startReleased(world);

  await streaming.ask("My word is quince.");
  model.script({ deltas: ["Once upon ", "a time"], hold: NEVER, holdAfter: 1 });
  const preview = await streaming.ask("Tell a story", "Once upon");
  await streaming.say("And a poem?");
  // Parts go out in order, so the answer to `!status` shows that the earlier ones are on record.
  await streaming.ask("!status", "1 waiting");

  model.script(call("wait", { until: "never" }));
  await tool.ask("Wait for the van", "Working: wait");
  await happened(world, "wait never");
  await tool.ask("!status", "Now: answering");

  model.script(call("stamp", { label: "form" }));
  const question = await approval.ask("Stamp the form", "Run stamp?");
  await approval.ask("!status", "Now: answering");

  model.script(call("ping_user", { message: "Halfway there." }), { hold: NEVER });
  await job.ask("!bg Read the timetable", "Halfway there.");
  await model.until(() => turns(world).some(({ raw }) => raw.includes("Halfway there.")));
  await job.ask("!jobs", /Running.*timetable/);

  // A send with no receipt at the kill may be repeated, so the last one is a `!status` answer.
  await job.ask("!status", "Now: ");
  await world.stop("SIGKILL");
  const askedBefore = turns(world).length;
  model.respondWith(({ raw }) =>
    raw.includes("Halfway there.") && !raw.includes("Last ping.")
      ? call("ping_user", { message: "Last ping." })
      : undefined,
  );
  await world.start();

  await streaming.next("You said: And a poem?");
  expect(await texts(streaming)).toEqual([
    "You said: My word is quince.",
    "You said: Tell a story",
    "You said: And a poem?",
  ]);
  expect(streaming.messages().find(({ id }) => id === preview.id).text).toContain("Tell a story");
  const poem = turns(world).find(({ lastText }) => lastText.includes("And a poem?"));
  expect(poem.text).toMatch(/quince.*story.*poem/s);

  await tool.next("Outcome unknown");
  expect(await texts(tool)).toEqual([expect.stringContaining("Outcome unknown")]);

  await approval.press(question, "Allow");
  await approval.next("Stamped form");
  expect(await texts(approval)).toEqual([
    expect.stringContaining("Run stamp?"),
    "You said: Stamped form",
  ]);
  expect(events(world).filter((line) => line !== "loaded")).toEqual(["wait never", "stamp form"]);

  await job.next("Last ping.");
  await expect
    .poll(async () => JSON.parse((await world.cli("conversations", "--json")).stdout), {
      timeout: 60_000,
    })
    .toContainEqual(expect.objectContaining({ kind: "background", state: "done" }));
  expect((await texts(job)).slice(1)).toEqual([
    "Halfway there.",
    expect.stringContaining("Running"),
    "Last ping.",
  ]);

  // The story, the poem, the two tools' results, and the job's last two steps.
  expect(turns(world).length - askedBefore).toBe(6);
  expect(world.refused()).toEqual([]);
});
