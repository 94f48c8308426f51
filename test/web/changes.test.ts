import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { answer, ask, inBrowser, press, signIn } from "./browser.ts";
import { bodies, mine } from "./chat-page.ts";
import { startAgain, startSite } from "./gateway.ts";

const editor = (page: Page) => page.getByRole("textbox", { name: "New text" });
const lastRequest = ({ world }, words: string): string =>
  world.model.requests.findLast(({ lastText }) => lastText.includes(words)).text;

inBrowser("changes to the web chat's messages", () => {
  it("an edit is answered in place, on every page, and keeps the message's file", async () => {
    const site = await startSite();
    const [page, other] = [await signIn(site), await signIn(site)];
    site.world.model.script("Friday is free.", "Saturday is full.");
    const file = { name: "plan.txt", mimeType: "text/plain", buffer: Buffer.from("at three") };
    await page.locator("input[type=file]").setInputFiles(file);
    await ask(page, "Book Friday", "is free");

    await press(mine(page), "Edit");
    await editor(page).fill("Never mind");
    await editor(page).press("Escape");
    await page.getByRole("textbox", { name: "Message" }).press("ArrowUp");
    expect(await editor(page).inputValue()).toBe("Book Friday");
    await editor(page).fill("Book Saturday");
    await editor(page).press("Enter");

    const wanted = ["Book Saturday\nplan.txt\n8 B", "Saturday is full."];
    await answer(other, "is full");
    expect(await bodies(other)).toEqual(wanted);
    await page.reload();
    await answer(page, "is full");
    expect(await bodies(page)).toEqual(wanted);
    expect(await mine(page).innerText()).toContain("edited");
    expect(lastRequest(site, "Book Saturday")).toContain("at three");
    expect(lastRequest(site, "Book Saturday")).not.toContain("Friday");

    await site.world.reconfigure({ channels: { webchat: { onEdit: "ignore" } } });
    await page.reload();
    await mine(page).getByRole("button", { name: "Delete" }).waitFor();
    expect(await page.getByRole("button", { name: "Edit", exact: true }).count()).toBe(0);
  });

  it("a deletion asks first, outlasts an outage, and takes the words from page and model", async () => {
    const site = await startSite();
    const page = await signIn(site);
    site.world.model.script("Noted.", "Hello.");
    await ask(page, "My password is hunter2", "Noted.");
    page.once("dialog", (dialog) => dialog.dismiss());
    await press(mine(page), "Delete");
    expect(await mine(page).getAttribute("aria-busy")).not.toBe("true");

    await site.world.stop();
    page.once("dialog", (dialog) => dialog.accept());
    await press(mine(page), "Delete");
    await page.getByText("Deleting…").waitFor();
    await startAgain(site);
    await mine(page).waitFor({ state: "detached" });
    await ask(page, "Good morning", "Hello.");
    expect(lastRequest(site, "Good morning")).not.toContain("hunter2");

    await page.reload();
    await answer(page, "Hello.");
    expect(await bodies(page)).toEqual(["Noted.", "Good morning", "Hello."]);
    expect(await (await site.request("/api/chat/messages")).text()).not.toContain("hunter2");
  });

  it("reactions go both ways, and show in another browser", async () => {
    const site = await startSite();
    const page = await signIn(site);
    const reactions = page.getByRole("list", { name: "Reactions" });
    site.world.model.script(
      "Done.",
      { calls: [{ name: "react", input: { emoji: "🙏" } }] },
      "Gladly.",
    );
    const done = await ask(page, "Do it", "Done.");
    await press(done, "React");
    await press(done, "🎉");
    await reactions.waitFor();
    await ask(page, "Thanks", "Gladly.");
    expect(lastRequest(site, "Thanks")).toContain("🎉");
    await mine(page).last().getByText("🙏").waitFor();

    const other = await signIn(site);
    await answer(other, "Gladly.");
    expect(await other.getByRole("list", { name: "Reactions" }).allInnerTexts()).toEqual([
      "🎉",
      "🙏",
    ]);
  });
});
