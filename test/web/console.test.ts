import { expect, it } from "vitest";
import { ask, goTo, inBrowser, item, press, signIn } from "./browser.ts";
import { startSite } from "./gateway.ts";

inBrowser("the console", () => {
  it("lists a stranger as they write, and lets them in", async () => {
    const site = await startSite({ apps: ["telegram"] });
    const page = await signIn(site);
    await goTo(page, "Pairing");
    await page.getByText("Nobody is waiting").waitFor();
    const stranger = site.world.direct("telegram", 3);
    const told = await stranger.ask("let me in", "pairing code");
    expect(told.text).toContain(await item(page, stranger.from).locator("code").innerText());
    await press(page, "Approve");
    await page.getByText("Nobody is waiting").waitFor();
    await stranger.ask("am I in?");
  });

  it("retries a failed delivery", async () => {
    const site = await startSite({ apps: ["telegram"] });
    const page = await signIn(site);
    await goTo(page, "Failed deliveries");
    await page.getByText("Nothing has failed").waitFor();
    site.world.apps.telegram.failNext({ kind: "forbidden" });
    const sam = site.world.direct("telegram");
    await sam.say("/help");
    await press(item(page, "Forbidden"), "Retry");
    await sam.next("/branch");
    await page.getByText("Nothing has failed").waitFor();
  });

  it("says why each message went where it did, and keeps no stranger's words", async () => {
    const site = await startSite({ apps: ["telegram"] });
    const page = await signIn(site);
    await goTo(page, "Messages");
    const group = site.world.group("telegram");
    await group.as(3).say("a stranger's words");
    await group.say("among ourselves", { mention: false });
    await group.ask("a real question");
    await item(page, "a real question").getByRole("link").waitFor();
    expect(await item(page, "among ourselves").innerText()).toContain("not addressed");
    expect(await item(page, `telegram:${group.as(3).from}`).innerText()).toContain("not allowed");
    expect(await page.getByRole("main").innerText()).not.toContain("a stranger's words");
    await item(page, "a real question").getByRole("link").click();
    await page.getByRole("article", { name: "Forkline" }).getByText("a real question").waitFor();
  });

  it("shows the modes in force as they change, and a picture of each", async () => {
    const site = await startSite({ apps: ["telegram", "slack"] });
    const page = await signIn(site);
    await goTo(page, "Reply modes");
    const row = (name: string) =>
      page.getByRole("region", { name: "telegram/default" }).getByRole("row", { name });
    await row("group first plugin default").waitFor();
    await site.world.reconfigure({
      channels: { telegram: { replyToModeByChatType: { group: "all" } } },
    });
    await row("group all channels.telegram.replyToModeByChatType.group").waitFor();
    const sam = site.world.direct("telegram");
    await sam.say("/threading first");
    await row(`chat ${sam.place.chatId} first /threading`).waitFor();

    const replies = () =>
      Promise.all(
        ["off", "first", "all"].map((mode) =>
          page
            .getByRole("figure", { name: `Mode ${mode}` })
            .locator("small")
            .count(),
        ),
      );
    expect(await replies()).toEqual([1, 2, 4]);
    await page.getByLabel("Account", { exact: true }).selectOption("slack/default");
    await page.getByText("into a thread").waitFor();
    expect(await replies()).toEqual([0, 4, 4]);
  });

  it("shows jobs, tokens, and an account that loses its connection", async () => {
    const routines = { briefing: { cron: "0 8 1 1 *", prompt: "What is due?", to: "sam" } };
    const site = await startSite({ apps: ["telegram"], config: { routines } });
    const page = await signIn(site);
    site.world.model.script({ text: "Looked.", inputTokens: 1234 });
    await ask(page, "/bg look around", "Looked.");
    await goTo(page, "Jobs");
    await item(page, "briefing").getByText("0 8 1 1 *").waitFor();
    await item(page, "look around").getByText("done").waitFor();
    await goTo(page, "Token use");
    expect(await page.getByRole("row", { name: "sam" }).getByRole("cell").nth(1).innerText()).toBe(
      "1,234",
    );
    await goTo(page, "Accounts");
    await item(page, "telegram/default").getByText("Connected").waitFor();
    await site.world.apps.telegram.close();
    await item(page, "telegram/default").getByText("Retrying").waitFor();
  });

  it("stops listening while its tab is hidden, and catches up when it is shown", async () => {
    const site = await startSite({ apps: ["telegram"] });
    const page = await signIn(site);
    const setHidden = (hidden: boolean) =>
      page.evaluate(`Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"))`);
    await goTo(page, "Messages");
    const opened = page.waitForEvent("websocket", (socket) => socket.url().endsWith("/api/events"));
    await page.reload();
    const events = await opened;
    const sam = site.world.direct("telegram");
    await sam.ask("while shown");
    await item(page, "while shown").waitFor();

    await Promise.all([events.waitForEvent("close"), setHidden(true)]);
    await sam.ask("while hidden");
    expect(await item(page, "while hidden").count()).toBe(0);
    await setHidden(false);
    await item(page, "while hidden").waitFor();
  });
});
