import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { answer, answers, ask, inBrowser, press, say, signIn } from "./browser.ts";
import { joinChat, type Site, startSite } from "./gateway.ts";

const tree = (page: Page) => page.getByRole("complementary", { name: "Conversations" });
const row = (page: Page, title: string) =>
  tree(page)
    .getByRole("listitem")
    .filter({ has: page.getByText(title, { exact: true }) });
const lastTurn = ({ world }: Site) =>
  world.model.requests.findLast(({ purpose }) => purpose === "turn")?.text;

inBrowser("the tree", () => {
  it("branches from a message in the chat or in the reader, and switches back", async () => {
    const site = await startSite();
    const page = await signIn(site);
    await ask(page, "apples");
    await ask(page, "/rename Fruit", "Fruit");
    await ask(page, "pears");
    await ask(page, "plums");

    await press(answers(page).first(), "Branch from here");
    await row(page, "Fruit (Branch)").getByText("Here").waitFor();
    await ask(page, "first branch");
    expect(lastTurn(site)).toContain("apples");
    expect(lastTurn(site)).not.toContain("pears");

    await row(page, "Fruit").getByRole("link").click();
    await page.getByRole("button", { name: "Continue here" }).waitFor();
    await press(await answer(page, "pears"), "Branch from here");
    await row(page, "Fruit (Branch 2)").getByText("Here").waitFor();
    await ask(page, "second branch");
    expect(lastTurn(site)).toContain("pears");
    expect(lastTurn(site)).not.toMatch(/plums|first branch/);

    await row(page, "Fruit").hover();
    await press(page, "Switch to Fruit");
    await answer(page, "Now in “Fruit”");
    await ask(page, "at home");
    expect(lastTurn(site)).toContain("plums");
    expect(lastTurn(site)).not.toContain("second branch");
  });

  it("draws a compaction, a split, a job and a fork, and opens the summary", async () => {
    const site = await startSite();
    const { model } = site.world;
    model.respondWith(({ purpose }) => (purpose === "summary" ? "All about bread." : undefined));
    const page = await signIn(site);
    await ask(page, `${"flour ".repeat(500)}done`, "done");
    await ask(page, "yeast");
    await ask(page, "/compact", "Compacted the");
    model.script({ calls: [{ name: "offer_split" }] }, "About bikes.", "The job is done.");
    await say(page, "bikes");
    await press(page, "New thread");
    await answer(page, "About bikes.");
    await ask(page, "/bg look", "The job is done.");
    await ask(page, "/fork Aside", "Aside");
    await row(page, "Aside").waitFor();

    const marks = await tree(page)
      .locator("svg .mark")
      .evaluateAll((all) => all.map((mark) => mark.classList[1]));
    expect(marks).toEqual(["home", "compaction", "split", "background", "fork"]);
    await row(page, "Compacted").getByRole("link").click();
    await page.getByText("All about bread.").waitFor();
  });

  it("slides in on a phone, and the page never scrolls sideways", async () => {
    const page = await signIn(await startSite(), {
      viewport: { width: 360, height: 700 },
      hasTouch: true,
      isMobile: true,
    });
    await page.getByRole("textbox").fill("hello");
    await press(page, "Send");
    await answer(page, "hello");
    expect(await tree(page).isVisible()).toBe(false);
    await press(page, "Conversations");
    await press(page, "New conversation");
    await answer(page, "Started a new conversation");
    expect(await tree(page).isVisible()).toBe(false);
    expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(360);
  });
});

it("reads a long conversation in pages, and branches from the chat's own conversations only", async () => {
  const site = await startSite({ apps: ["telegram"] });
  const read = async (path: string) => (await site.request(`/api/${path}`)).json();
  const { chat } = await joinChat(site);
  for (let n = 1; n <= 31; n++) await chat.ask(`note ${n}.`);
  await chat.settle();
  const { home } = await read("chat/tree");
  const newest = await read(`conversations/${home}`);
  const oldest = await read(`conversations/${home}?last=${newest.earlier}`);
  expect([newest.entries.length, oldest.entries.length, oldest.earlier]).toEqual([
    60,
    2,
    undefined,
  ]);
  expect(oldest.entries[0].text).toBe("note 1.");

  await site.world.group("telegram").ask("in a group");
  const [{ conversation }] = (await read("arrivals")).arrivals;
  const [entry] = (await read(`conversations/${conversation.id}`)).entries;
  expect((await site.request(`/api/chat/entries/${entry.id}/branch`, "POST")).status).toBe(404);
  expect((await read("chat/tree")).nodes).toHaveLength(1);
});
