/** `init`, `doctor`, and tokens that are wrong or that belong to an app. */
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { emptyWorld, inTerminal, KEY } from "../../setup/support.ts";
import { openWorld } from "../../support/setup.ts";
import { configFor, peopleWith, start } from "./gateway.ts";
import { Person } from "./person.ts";

export function setUp(stage) {
  test("init finds the owner by an invitation, and a token that is revoked stops the account", async () => {
    const { synapse, sam } = stage;
    const bot = await synapse.register("fresh");
    const world = await emptyWorld({ apps: [] });
    const terminal = inTerminal(world, ["init", "--app", "matrix", "--echo", "--no-webchat"]);
    for (const token of ["syt_wrong", bot.accessToken]) {
      await terminal.on(
        "Matrix homeserver",
        (token === "syt_wrong" ? synapse.url : "") + KEY.enter,
      );
      await terminal.on("Matrix accessToken", token + KEY.enter);
      await terminal.on("Matrix recoveryKey", KEY.enter);
      await terminal.on("Matrix autoThread", KEY.enter);
      if (token !== "syt_wrong") break;
      await terminal.on("refused the access token");
      await terminal.on("What now?", KEY.enter);
    }
    await terminal.on("Who are you on Matrix?", KEY.enter);
    await terminal.on("Waiting…");
    const chat = peopleWith(stage, bot).chatIn(await sam.invite([bot.userId], { direct: true }));
    await chat.say("it is me");
    await terminal.on(`Sam (matrix:${sam.id}) invited the bot. Is that you?`, "y");
    expect(await terminal.exited).toBe(0);
    expect(readFileSync(world.configFile, "utf8")).not.toContain(bot.accessToken);

    world.launch();
    await chat.next("it is me");
    expect((await world.cli("doctor")).stdout).toMatch(
      /Logged in as @fresh:.* 1 room\..*is cross-signed/s,
    );
    await synapse.call("/_matrix/client/v3/logout", {}, bot.accessToken);
    await world.logged(({ msg }) =>
      /Stopped.*refused the access token.*MATRIX_ACCESS_TOKEN/.test(msg),
    );
  });

  test("an app's token says so in encrypted rooms, and a new log-in with the recovery key works", async () => {
    const { synapse, sam, watch } = stage;
    const session = await synapse.register("shared");
    const app = await new Person(synapse, session, watch).start();
    onTestFinished(() => app.client.stopClient());
    const recoveryKey = await app.makeRecoveryKey();
    app.client.stopClient();

    const world = await openWorld({
      apps: [],
      config: configFor(stage, synapse.url, session.accessToken),
    });
    const doctor = async () => (await world.cli("doctor")).stdout;
    expect(await doctor()).toContain("seems to be another app's");
    await start(world);
    await world.logged(({ msg }) => /Encrypted rooms do not work.*Log in again/.test(msg));
    const chat = await peopleWith(stage, session).joined({ direct: true, encrypted: true });
    await chat.ask("hello", "my log-in has no encryption keys");
    await world.stop();

    const { accessToken, deviceId } = await synapse.logIn("shared");
    world.configure({
      channels: { matrix: { accessToken, recoveryKey: `E${recoveryKey.slice(1, 20)}` } },
    });
    expect(await doctor()).toContain("recoveryKey does not open");
    world.configure({ channels: { matrix: { recoveryKey } } });
    await start(world);
    // Sam's client gives keys only to a device that it has seen signed.
    await sam.seesSignedDevice(session.userId, deviceId);
    expect((await chat.ask("hello again")).encrypted).toBe(true);
  });
}
