import { approvePairing, revokeGrant } from "@forkline/core";
import { expect, test } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";

async function start() {
  const world = await openWorld({ apps: ["telegram", "slack"] });
  const gateway = await startInProcess(world);
  return { ...gateway, world, sam: world.direct("telegram"), other: world.direct("slack", 3) };
}

const linkCommand = async (chat) =>
  /!link \w{8}/.exec((await chat.ask("/link", /!link \w{8}/)).text)[0];

test("a linked account shares the first one's conversation, once that one has confirmed", async () => {
  const world = await startWorld({ apps: ["telegram", "slack"] });
  const [sam, other] = [world.direct("telegram"), world.direct("slack", 3)];
  await sam.ask("my word is quince");
  await other.ask(await linkCommand(sam), "Now confirm");
  await other.ask("too early", "pairing code");

  await sam.press(await sam.next("slack:U00000003"), "Allow");
  await other.next("Linked.");
  await other.ask("which word?");
  const { text } = world.model.requests.findLast(({ purpose }) => purpose === "turn");
  expect(text).toContain("quince");
  expect(text).not.toContain("too early");
});

test("Deny links nothing, and the code is used up", async () => {
  const { sam, other } = await start();
  const command = await linkCommand(sam);
  await other.ask(command, "Now confirm");
  await sam.press(await sam.next("slack:U00000003"), "Deny");
  await other.next("Not linked.");
  await other.ask(command, "wrong, used or too old");
  await other.ask("hello", "pairing code");
});

test("the other account cannot confirm for itself, and a code lapses after ten minutes", async () => {
  const { clock, sam, other } = await start();
  const [used, late] = [await linkCommand(sam), await linkCommand(sam)];
  await other.ask(used, "Now confirm");
  await other.ask("Allow", "pairing code");
  clock.advance(600_001);
  await other.ask(late, "wrong, used or too old");
});

test("a pairing code is no link code, a group gets none, and nobody takes another's account", async () => {
  const { world, sam, other } = await start();
  const [code] = /\w{8}$/.exec((await other.ask("hello", "pairing code")).text);
  await sam.ask(`/link ${code}`, "wrong, used or too old");
  await world.group("telegram").ask("/link", "in a direct chat");
  await world.direct("slack", 2).ask(await linkCommand(sam), "someone else");
});

test("a link lapses when the first account is shut out", async () => {
  const { world, store, other } = await start();
  const first = world.direct("telegram", 3);
  const [code] = /\w{8}$/.exec((await first.ask("hello", "pairing code")).text);
  await approvePairing(store, code, Date.now());
  await other.ask(await linkCommand(first), "Now confirm");
  await first.press(await first.next("slack:U00000003"), "Allow");
  await other.next("Linked.");
  await other.ask("in", "You said: in");
  await revokeGrant(store, "telegram:1003");
  await other.ask("out", "pairing code");
});
