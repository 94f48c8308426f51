import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MB, pdf } from "../tools/files.ts";
import { joinChat, startSite } from "../web/gateway.ts";

test("an upload to the web chat is stored once, also when it is sent twice", async () => {
  const site = await startSite();
  const { chat } = await joinChat(site);
  const files = [pdf("report", 2 * MB)];
  for (const text of ["first", "second"]) await chat.ask(text, `You said: ${text}`, { files });
  const copy = join(site.world.dir, "copy.db");
  await site.world.cli("backup", copy);
  expect(statSync(copy).size).toBeLessThan(3 * MB);
});
