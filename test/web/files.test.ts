import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { answer, answers, ask, goTo, inBrowser, press, signIn } from "./browser.ts";
import { attach, lastTurn, mine, PIXEL } from "./chat-page.ts";
import { joinChat, startAgain, startSite } from "./gateway.ts";

const SCRIPT = "<script>document.title = 'ran'</script>";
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

  const html = [{ name: "mine.html", mediaType: "text/html", bytes: Buffer.from(SCRIPT) }];
  await chat.ask("my page", "my page", { files: html });
  await site.world.direct("telegram").ask("their page", "their page", { files: html });
  await site.world.group("telegram").ask("in a group", "in a group", { files: html });
  const read = async (path: string) => (await site.request(`/api/${path}`)).json();
  const { items } = await read("chat/conversation");
  const paths = items
    .flatMap(({ kind, files = [] }) => (kind === "person" ? files : []))
    .map(({ path }) => path);
  expect(paths).toEqual([
    expect.stringMatching(/^chat.messages/),
    expect.stringMatching(/^chat.entries/),
  ]);
  for (const each of paths) {
    expect((await fetch(`${site.url}/api/${each}`)).status).toBe(401);
    const upload = await site.request(`/api/${each}`);
    expect(await upload.text()).toBe(SCRIPT);
    for (const name of ["content-type", "content-disposition", "content-security-policy"]) {
      expect(upload.headers.get(name)).toBe(response.headers.get(name));
    }
  }
  const [{ conversation }] = (await read("arrivals")).arrivals;
  const [inGroup] = (await read(`chat/conversation?id=${conversation.id}`)).items;
  expect(inGroup.files).toEqual([
    { name: "mine.html", mediaType: "text/plain", size: SCRIPT.length },
  ]);

  const telegram = site.world.direct("telegram");
  site.world.model.script({ calls: [sendFile("other.txt", "elsewhere")] }, "There.");
  await telegram.ask("Write a note", "There.");
  const elsewhere = telegram.messages().find(({ files }) => files).id;
  for (const other of [elsewhere, chat.messages().at(-1).id, "..%2F..%2Fforkline.db"]) {
    expect((await site.request(`/api/chat/messages/${other}/file`)).status).toBe(404);
  }
});

inBrowser("files", () => {
  it("from the assistant show as a picture, a player and a download, in order, also after a kill", async () => {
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

  it("from the person can be dropped, seen, recorded and saved, and show when they were left out", async () => {
    const site = await startSite();
    const page = await signIn(site);
    await goTo(page, "Jobs");
    const dataTransfer = await page.evaluateHandle((base64) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      transfer.items.add(new File([bytes], "dot.png", { type: "image/png" }));
      return transfer;
    }, PIXEL);
    await page.getByRole("navigation").dispatchEvent("dragover", { dataTransfer });
    await page.getByText("Drop to attach").waitFor();
    await page.getByRole("navigation").dispatchEvent("drop", { dataTransfer });
    await page.locator(".composer").getByRole("img", { name: "dot.png" }).waitFor();
    const binary = Buffer.from([0, 1, 2, 0, 255, 0, 3, 0]);
    await attach(page, ["data.bin", "application/octet-stream", binary]);
    await press(page, "Record");
    await page.getByRole("timer").getByText("0:01").waitFor();
    await press(page, "Finish recording");
    await page.locator(".composer audio").waitFor();
    site.world.model.script("A dot.");
    await ask(page, "What is this?", "A dot.");

    await page.reload();
    const sent = mine(page);
    await sent.getByRole("img", { name: "dot.png" }).waitFor();
    await page.waitForFunction(() => document.querySelector("audio")?.readyState > 0);
    expect(await sent.locator(".left-out bdi").allInnerTexts()).toEqual([
      "data.bin",
      "recording.webm",
    ]);
    expect(await sent.locator(".left-out").last().innerText()).toContain("speech.transcribe");
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      press(sent, "Download data.bin"),
    ]);
    expect(readFileSync(await saved.path())).toEqual(binary);

    await attach(page, ["aside.txt", "text/plain", "for the fork"]);
    site.world.model.script("Read it.");
    await ask(page, "/fork Check", "Read it.");
    expect(lastTurn(site)).toContain("for the fork");
    expect(await mine(page).last().locator("bdi").innerText()).toBe("aside.txt");

    const { items } = await (await site.request("/api/chat/conversation")).json();
    page.once("dialog", (dialog) => dialog.accept());
    await press(mine(page).first(), "Delete");
    await page.getByText("Deleted message").waitFor();
    for (const { path } of items[0].files)
      expect((await site.request(`/api/${path}`)).status).toBe(404);
  });
});
