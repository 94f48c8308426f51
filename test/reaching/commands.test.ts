import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seenFor } from "../forks/support.ts";
import { runCommand } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";

test("status and send reach a gateway that has no port, and send waits for one that is stopped", async () => {
  const world = await openWorld();
  const sam = world.direct("telegram");
  const status = async () => {
    const { status, stdout } = await world.cli("status", "--json");
    return { exit: status, ...JSON.parse(stdout) };
  };
  expect((await world.start()).url).toBeUndefined();
  await sam.ask("Hello");

  writeFileSync(join(world.dir, "week.csv"), "a,b\n1,2\n");
  const input = "\uFEFFGrüße **@all**\r\n";
  const sent = await runCommand(["send", "sam", "-", "--file", "week.csv"], {
    dir: world.dir,
    input,
  });
  expect(sent).toMatchObject({ status: 0, stdout: "Sent to sam.\n" });
  expect(sam.messages().at(-1)).toMatchObject({
    text: "Grüße @all",
    pinged: false,
    files: [{ name: "week.csv" }],
  });
  expect(await seenFor(world, sam, "What was that")).toContain("> Grüße");

  expect(await world.cli("send", "sma", "Hi")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean "sam"?'),
  });
  expect(await world.cli("send", "telegram:-404", "Hi")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("could not be delivered"),
  });
  expect(await status()).toMatchObject({
    exit: 0,
    running: true,
    pid: world.child.process.pid,
    accounts: [{ account: "telegram/default", state: "up" }],
    models: [{ name: "claude-sonnet-5-6", state: "up" }],
    failedDeliveries: { count: 1, latest: [{ place: "telegram/default/-404" }] },
  });

  await world.stop("SIGKILL");
  expect((await world.cli("send", "sam", "Later", "on")).stdout).toContain("at the next start");
  expect(await status()).toMatchObject({ exit: 1, running: false, backlog: { outbox: 1 } });
  await world.start();
  await sam.next("Later on");
});

test("status and send work beside a broken skill, and name a missing text or file", async () => {
  const world = await openWorld({ config: { skills: ["./list"] } });
  mkdirSync(join(world.dir, "list"));
  const save = (description) =>
    writeFileSync(
      join(world.dir, "list/SKILL.md"),
      `---\nname: list\ndescription: ${description}\n---\n`,
    );
  save("Writes a list");
  await world.start();
  save("Use when: shopping");
  expect((await world.cli("check")).status).toBe(78);
  expect((await world.cli("status")).status).toBe(0);
  expect((await world.cli("send", "sam", "the alarm")).status).toBe(0);
  await world.direct("telegram").next("the alarm");
  expect((await world.cli("send", "sam")).stderr).toContain(
    "Give a text, - for standard input, or --file",
  );
  const refusalOf = async (path) => (await world.cli("send", "sam", "--file", path)).stderr;
  expect(await refusalOf("list.txt")).toContain("there is no such file");
  expect(await refusalOf("list")).toContain("it is not a file");
  expect(await refusalOf("x".repeat(300))).toContain("name too long");
});
