/** The console's pages with more rows than one page holds. */
import { expect, it } from "vitest";
import { goTo, inBrowser, item, press, signIn } from "./browser.ts";
import { LONG_NAME, storeCrowd } from "./crowd.ts";
import { shareSite, TOKEN } from "./gateway.ts";

const SIZE = 600;

inBrowser("the console of a busy gateway", () => {
  const site = shareSite({ apps: ["telegram"] }, (world) => storeCrowd(world, SIZE));
  const read = async (path) => (await site.request(`/api/${path}`)).json();

  it("pages and searches every list, by name, and fits a phone", async () => {
    const page = await signIn(site, { viewport: { width: 360, height: 740 } });
    const row = (text) => page.getByRole("row").filter({ hasText: text });
    const visit = async (name, first) => {
      await press(page, "Menu");
      await goTo(page, name);
      await first.first().waitFor();
      expect(
        await page
          .locator(".scrolls")
          .first()
          .evaluate((it) => it.scrollWidth - it.clientWidth),
        name,
      ).toBe(0);
    };
    await visit("Failed deliveries", item(page, `To: direct chat with ${LONG_NAME}600`));
    await press(page, "Older");
    await item(page, "Answer 550").waitFor();
    await visit("Jobs", item(page, "Reminder 20"));
    await press(page, "Later");
    await item(page, "Reminder 21").waitFor();
    await press(page, "Older");
    await item(page, "Run 570").waitFor();
    await visit("Messages", item(page, "Question 600"));
    await page.getByLabel("Search messages").fill("garden 500007");
    await item(page, "Question 7 about").waitFor();
    await visit("People", item(page, "Member 51"));
    await page.getByLabel("Search people").fill(`${LONG_NAME}590`);
    await item(page, "telegram:500590").waitFor();
    await visit("Token use", row("Member 599"));
    await press(page, "Next");
    await row("Member 549").waitFor();
    // The oldest of the chats is more than 500 messages back.
    await visit("Reply modes", row("chat 500001"));
    await press(row("chat 500001"), "Clear");
    await expect
      .poll(async () => (await read("accounts"))[0].chats.length, { timeout: 20_000 })
      .toBe(SIZE - 1);
  });

  it.each([
    ["deliveries", "failed"],
    ["arrivals", "arrivals"],
  ])("gives each row of %s once", async (path, field) => {
    const ids = [];
    for (let next = ""; next !== undefined; ) {
      const page = await read(`${path}?before=${encodeURIComponent(next)}`);
      ids.push(...page[field].map(({ id }) => id));
      next = page.next;
    }
    expect([ids.length, new Set(ids).size]).toEqual([SIZE, SIZE]);
  });

  it.each([
    [{ mode: "sometimes" }, "mode must be one of off, first, all"],
    [{ chatId: "*" }, "chatId is no chat's id"],
    [{ chatId: "__proto__" }, "chatId is no chat's id"],
    [{ chatId: "1", chatType: "group" }, "not both"],
    [{ accountId: "other" }, "No such channel or account"],
    [{ key: "model.id" }, "The body must be JSON with channel"],
  ])("refuses to set the mode %j", async (wrong, reason) => {
    const { version } = await read("modes");
    const body = JSON.stringify({ channel: "telegram", mode: "all", version, ...wrong });
    const headers = { authorization: `Bearer ${TOKEN}` };
    const response = await fetch(`${site.url}/api/modes`, { method: "POST", headers, body });
    expect([response.status, (await response.json()).error]).toEqual([
      400,
      expect.stringContaining(reason),
    ]);
    expect((await read("modes")).version).toBe(version);
  });
});
