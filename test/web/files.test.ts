import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { answer, answers, ask, inBrowser, press, signIn } from "./browser.ts";
import { joinChat, startAgain, startSite } from "./gateway.ts";

const SCRIPT = "<script>document.title = 'ran'</script>";
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
/** Half a second of silence: a header for 4,000 samples of 8 bits at 8 kHz, and the samples. */
const WAV = Buffer.concat([
  Buffer.from("UklGRsQPAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YaAPAAA=", "base64"),
  Buffer.alloc(4000, 128),
]);
const FILES = [
  { name: "chart.png", mediaType: "image/png", base64: PIXEL },
  { name: "hum.wav", mediaType: "audio/wav", base64: WAV.toString("base64") },
];
const MODULE = `export const tools = [{
  name: "draw", description: "Draws", approval: "allow", inputSchema: { type: "object" },
  run(_input, { attach }) {
    for (const { base64, ...file } of ${JSON.stringify(FILES)})
      attach({ ...file, bytes: Buffer.from(base64, "base64"), send: true });
    return "Drawn.";
  },
}];`;

const sendFile = (name: string, text: string) => ({ name: "send_file", input: { name, text } });

it("serves a file only with the token, as a download, and only from the web chat", async () => {
  const site = await startSite({ apps: ["telegram"] });
  const { chat, driver } = await joinChat(site);
  site.world.model.script({ calls: [sendFile("page.html", SCRIPT)] }, "Here.");
  await chat.ask("Write a page", "Here.");
  const { id } = await driver.until(() => driver.messages().find(({ files }) => files));
  const path = `/api/chat/messages/${id}/file`;

  expect((await fetch(site.url + path)).status).toBe(401);
  const response = await site.request(path);
  expect(await response.text()).toBe(SCRIPT);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": "attachment",
    "content-security-policy": "default-src 'none'; sandbox",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
  });

  const telegram = site.world.direct("telegram");
  site.world.model.script({ calls: [sendFile("other.txt", "elsewhere")] }, "There.");
  await telegram.ask("Write a note", "There.");
  const elsewhere = telegram.messages().find(({ files }) => files).id;
  for (const other of [elsewhere, chat.messages().at(-1).id, "..%2F..%2Fforkline.db"]) {
    expect((await site.request(`/api/chat/messages/${other}/file`)).status).toBe(404);
  }
});

inBrowser("files from the assistant", () => {
  it("show as a picture, a player and a download, in order, also after a kill", async () => {
    const site = await startSite({
      config({ dir }) {
        writeFileSync(join(dir, "draw.mjs"), MODULE);
        return { modules: ["./draw.mjs"] };
      },
    });
    const page = await signIn(site);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg">${SCRIPT}</svg>`;
    site.world.model.script({ calls: [{ name: "draw" }, sendFile("Käse.svg", svg)] }, "All sent.");
    await ask(page, "Draw", "All sent.");

    async function expectFiles() {
      const names = await answers(page).locator("bdi").allInnerTexts();
      expect(names).toEqual(["chart.png", "hum.wav", "Käse.svg"]);
      await page.getByRole("img", { name: "chart.png" }).waitFor();
      await page.waitForFunction(() => document.querySelector("audio")?.duration === 0.5);
      const [saved] = await Promise.all([
        page.waitForEvent("download"),
        press(page, "Download Käse.svg"),
      ]);
      expect(readFileSync(await saved.path(), "utf8")).toBe(svg);
      expect(saved.suggestedFilename()).toBe("Käse.svg");
      expect(await page.title()).not.toBe("ran");
    }
    await expectFiles();

    await site.world.stop("SIGKILL");
    await press(page, "Download Käse.svg");
    await page.getByText("Käse.svg could not be loaded. The gateway cannot be reached.").waitFor();
    await startAgain(site);
    await page.reload();
    await answer(page, "All sent.");
    await expectFiles();
  });
});
