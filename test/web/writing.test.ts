import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { gate } from "../support/setup.ts";
import { answer, answers, ask, goTo, inBrowser, press, say, signIn } from "./browser.ts";
import { attach, expectPath, field, lastTurn, mine, PIXEL, row, tree } from "./chat-page.ts";
import { startAgain, startSite } from "./gateway.ts";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const copied = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
const attached = (page: Page) => page.locator(".composer bdi").allInnerTexts();

async function edit(page: Page, index: number, text: string) {
  await press(mine(page).nth(index), "Edit");
  await page.getByRole("textbox", { name: "New text" }).fill(text);
  await press(page, "Save");
}

inBrowser("writing in the web chat", () => {
  it("keeps each edit and retry as a version, and renames, finds and deletes conversations", async () => {
    const site = await startSite({ apps: ["telegram"] });
    const page = await signIn(site);
    site.world.model.script("Hello.", "Rome.", "Oslo.", "Bergen.", "By train.", "Hi.");
    await ask(page, "hello", "Hello.");
    await ask(page, "Somewhere warm", "Rome.");
    await edit(page, 1, "Somewhere cold");
    await press(await answer(page, "Oslo."), "Retry");
    await expectPath(page, ["hello", "Hello.", "Somewhere cold", "Bergen."]);
    await page.getByText("3 / 3").waitFor();
    await press(page, "Previous version");
    await expectPath(page, ["hello", "Hello.", "Somewhere cold", "Oslo."]);
    await press(page, "Previous version");
    await expectPath(page, ["hello", "Hello.", "Somewhere warm", "Rome."]);
    expect(await page.getByRole("button", { name: "Previous version" }).isDisabled()).toBe(true);
    await ask(page, "How do I get there?", "By train.");
    expect(lastTurn(site)).toContain("Rome.");
    expect(lastTurn(site)).not.toContain("cold");

    await edit(page, 0, "good morning");
    await mine(page).getByText("Edited afterwards to good morning").waitFor();
    await press(page, "Answer again");
    await expectPath(page, ["good morning", "Hi."]);
    await page.getByText("2 / 2").waitFor();

    const title = "<b>Späte</b> plans";
    await tree(page).getByRole("listitem").first().hover();
    await tree(page)
      .getByRole("button", { name: /^Rename/ })
      .first()
      .click();
    await page.getByRole("textbox", { name: "Title" }).fill(title);
    await page.keyboard.press("Enter");
    await row(page, title).waitFor();
    await site.world.group("telegram").ask("Bergen, in a group");
    const hits = page.getByRole("list", { name: "Search results" }).getByRole("link");
    await page.getByRole("searchbox").fill("spate");
    await hits.getByText(title).waitFor();
    await page.getByRole("searchbox").fill('"bergen*');
    await hits.getByText("Bergen.").waitFor();
    expect(await hits.count()).toBe(1);
    await hits.click();
    await (await answer(page, "Bergen.")).and(page.locator(":focus")).waitFor();

    await page.getByRole("searchbox").fill("");
    await row(page, title).hover();
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, `Delete ${title}`);
    await row(page, title).waitFor({ state: "detached" });
    await expectPath(page, ["good morning", "Hi."]);
    await page.getByRole("searchbox").fill("bergen");
    await page.getByText("Nothing found").waitFor();
  });

  it("shows a long answer as one, copies it as written, and loads colours and formulas when needed", async () => {
    const site = await startSite();
    const page = await signIn(site, CLIPBOARD);
    const loaded: string[] = [];
    page.on("request", (request) => loaded.push(request.url()));
    await ask(page, "plain words");
    expect(loaded.filter((url) => /highlight|tex-|formulas/.test(url))).toEqual([]);

    const line = (n: number) => `const value_${n} = "<b>${"x".repeat(90)}</b>"; // line ${n}`;
    const code = Array.from({ length: 120 }, (_, n) => line(n + 1)).join("\n");
    const opening = `For $n = 2$ it costs $5-$6 or $7 in $HOME/$USER or C:\\Users\\a_b [sic].\n\n\`\`\`js\n${code}\n`;
    const ending = [
      "```",
      String.raw`So $x^2$ and \(\frac{1}{2}\), but not ${"`$y^2$`"} or $\nosuch_1$.`,
      String.raw`$$\sum_{i=1}^n \color{red}{i} \text{<img src=x>}$$`,
      String.raw`$$\href{/metrics}{a}$$ Done.`,
    ].join("\n\n");
    const { hold, release } = gate();
    site.world.model.script({ deltas: [opening, ending], hold, holdAfter: 1 });
    await say(page, "Code, please");
    await page.locator("[aria-busy=true] pre", { hasText: "line 120" }).waitFor();
    expect(await page.locator("pre").count()).toBe(1);
    release();

    const long = await answer(page, "Done.");
    expect(await answers(page).count()).toBe(2);
    await long.locator('[data-token~="keyword"]').nth(119).waitFor();
    await press(long.locator(".code"), "Copy");
    expect(await copied(page)).toBe(code);
    await press(long.locator("footer"), "Copy");
    expect(await copied(page)).toBe(opening + ending);
    await long.locator("math mfrac").waitFor();
    const first = long.locator(".markdown > p").first();
    expect(await first.locator("math").allTextContents()).toEqual(["n=2"]);
    await expect
      .poll(() => long.locator("code").allInnerTexts())
      .toEqual(["$y^2$", String.raw`$\nosuch_1$`, String.raw`$$\href{/metrics}{a}$$`]);
    expect(await long.locator("math[display=block]").count()).toBe(1);
    expect(await long.locator(".body :is(img, b, [href])").count()).toBe(0);
    expect(loaded.filter((url) => !url.startsWith(site.url))).toEqual([]);
  });

  it("loses nothing to a double click, a move, a paste, a file that is too large or a reload", async () => {
    const site = await startSite({ config: { limits: { attachmentBytes: "8MB" } } });
    const page = await signIn(site, CLIPBOARD);
    const { hold, release } = gate();
    site.world.model.script({ deltas: ["Once ", "upon a time."], hold, holdAfter: 1 });
    await field(page).fill("A story");
    const send = await page.getByRole("button", { name: "Send" }).boundingBox();
    const clickSend = () => page.mouse.click(send.x + 10, send.y + 10);
    await clickSend();
    await page.getByRole("button", { name: "Stop" }).waitFor();
    await clickSend();
    await say(page, "/status");
    await answer(page, /model/i);
    release();
    await press(await answer(page, "Once upon a time."), "Reply");

    await page.evaluate(async (base64) => {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const [text, picture] = [
        new Blob(["a\tb"], { type: "text/plain" }),
        new Blob([bytes], { type: "image/png" }),
      ];
      await navigator.clipboard.write([
        new ClipboardItem({ "text/plain": text, "image/png": picture }),
      ]);
    }, PIXEL);
    await field(page).press("ControlOrMeta+v");
    await page.locator(".composer").getByRole("img").waitFor();
    await attach(
      page,
      ["huge.bin", "", Buffer.alloc(9 << 20)],
      ["small.txt", "text/plain", "tiny words"],
    );
    expect(await page.getByRole("alert").innerText()).toBe(
      "huge.bin is too large (9 MB). The limit is 8 MB (limits.attachmentBytes).",
    );
    await tree(page).getByRole("link").click();
    await goTo(page, "Jobs");
    await goTo(page, "Chat");
    await page.reload();
    await page.locator(".composer .quote").getByText("Once upon a time.").waitFor();
    expect([await field(page).inputValue(), await attached(page)]).toEqual([
      "a\tb",
      ["image.png", "small.txt"],
    ]);

    await site.world.stop();
    await page.getByText("Reconnecting…").waitFor();
    await press(page, "Send");
    // As base64 this is more than session storage holds.
    await attach(page, ["large.bin", "", Buffer.alloc(6 << 20)]);
    await say(page, "with a large file");
    await say(page, "and a last word");
    await startAgainUnseen(page, () => startAgain(site), site.url);
    await answer(page, "and a last word");
    expect(lastTurn(site)).toMatch(
      /Once upon.*tiny words.*a\tb.*with a large file.*and a last word/s,
    );
    await page.getByRole("button", { name: "Download large.bin" }).getByText("6 MB").waitFor();
  });
});

/** Leaves the page once its files are stored, so that only what the browser has kept can be sent. */
async function startAgainUnseen(page: Page, start: () => Promise<void>, url: string) {
  await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("forkline"));
    // A read waits for the writes before it.
    await done(database.transaction("files").objectStore("files").count());
  });
  await page.goto("about:blank");
  await start();
  await page.goto(url);
}
