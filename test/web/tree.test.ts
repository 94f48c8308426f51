import { expect, it } from "vitest";
import { answer, ask, inBrowser, press, say, signIn } from "./browser.ts";
import { expectPath, lastTurn, PHONE, row, tree } from "./chat-page.ts";
import { joinChat, startSite } from "./gateway.ts";

inBrowser("the tree", () => {
  it("shows each conversation's own path, marks where they part, and writes in the one on show", async () => {
    const site = await startSite();
    const page = await signIn(site);
    site.world.model.script("Red.", "Green.", "Blue.", "First.", "Second.", "Home.");
    await ask(page, "apples", "Red.");
    await ask(page, "/rename Fruit", "Fruit");
    await ask(page, "pears", "Green.");
    await ask(page, "plums", "Blue.");
    const parent = ["apples", "Red.", "/rename Fruit", "pears", "Green.", "plums", "Blue."];

    await press(await answer(page, "Red."), "Branch from here");
    await row(page, "Fruit (Branch)").getByText("Here").waitFor();
    await ask(page, "first branch", "First.");
    await expectPath(page, ["apples", "Red.", "first branch", "First."]);
    expect(
      await page.locator(".answer + .branches + .divider, .answer + .divider").innerText(),
    ).toBe("Branched from “Fruit”");
    expect(lastTurn(site)).toContain("apples");
    expect(lastTurn(site)).not.toContain("pears");

    await row(page, "Fruit").getByRole("link").click();
    await page.getByRole("button", { name: "Continue here" }).waitFor();
    await expectPath(page, parent);
    await page
      .getByRole("list", { name: "Branches from here" })
      .getByText("Fruit (Branch)")
      .waitFor();
    await press(await answer(page, "Green."), "Branch from here");
    await row(page, "Fruit (Branch 2)").getByText("Here").waitFor();
    await ask(page, "second branch", "Second.");
    expect(lastTurn(site)).toContain("pears");
    expect(lastTurn(site)).not.toMatch(/plums|first branch/);

    await row(page, "Fruit").getByRole("link").click();
    await expectPath(page, parent);
    await ask(page, "at home", "Home.");
    await row(page, "Fruit").getByText("Here").waitFor();
    await expectPath(page, [...parent, "at home", "Home."]);
    expect(lastTurn(site)).toContain("plums");
    expect(lastTurn(site)).not.toContain("second branch");

    await press(await answer(page, "Renamed to"), "Branch from here");
    await expectPath(page, ["apples", "Red."]);
    await row(page, "Fruit").hover();
    await press(page, "Switch to Fruit");
    await answer(page, "Now in “Fruit”");
    await press(page, "New conversation");
    await answer(page, "Started a new conversation");
    await expectPath(page, []);
  });

  it("takes a refusal away when it is dismissed, or when the fork that it names closes", async () => {
    const page = await signIn(await startSite());
    page.on("dialog", (dialog) => dialog.accept());
    await ask(page, "apples");
    await ask(page, "/rename Fruit", "Fruit");
    await ask(page, "/fork Aside", "You are in the fork");
    await row(page, "Aside").getByText("Here").waitFor();
    const refusal = tree(page).getByRole("alert");
    async function tryToDelete() {
      await row(page, "Fruit").hover();
      await press(page, "Delete Fruit");
      await refusal.getByText("The fork “Aside” is open").waitFor();
    }

    await tryToDelete();
    await press(page, "Discard");
    await refusal.waitFor({ state: "detached" });

    await ask(page, "/fork Aside", "You are in the fork");
    await tree(page).getByText("Fork, open").waitFor();
    await tryToDelete();
    await press(tree(page), "Dismiss");
    await refusal.waitFor({ state: "detached" });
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
    model.script("It looked.");
    await press(await answer(page, "Started in the background"), "Reply");
    await ask(page, "What did you do?", "It looked.");
    expect(lastTurn(site)).toContain('the background job "look"');
    await press(page, "Discard");
    await answer(page, "Discarded the fork");
    await ask(page, "/fork Aside", "Aside");
    await row(page, "Aside").waitFor();

    const marks = await tree(page)
      .locator("svg .mark")
      .evaluateAll((all) => all.map((mark) => mark.classList[1]));
    expect(marks).toEqual(["home", "compaction", "split", "background", "fork", "fork"]);
    await row(page, "Compacted").getByRole("link").click();
    await page.getByText("All about bread.").waitFor();
    await page.getByText("only a summary of what is above").waitFor();
    await page.getByText("leave the open fork first").waitFor();
    expect(await page.getByRole("textbox", { name: "Message" }).count()).toBe(0);
  });

  it("slides in on a phone, where targets fit a finger and only a wide table scrolls sideways", async () => {
    const site = await startSite();
    const page = await signIn(site, PHONE);
    const cells = (text: string) => `|${` ${text} |`.repeat(6)}\n`;
    site.world.model.script(cells("Head") + cells("-") + cells("a cell of six short words"));
    await page.getByRole("textbox").fill("hello");
    await press(page, "Send");
    await answer(page, "six short words");
    expect((await page.getByRole("cell").first().boundingBox()).width).toBeGreaterThan(120);
    const sides = await page
      .locator("main button:visible")
      .evaluateAll((all) => all.flatMap((button) => [button.offsetWidth, button.offsetHeight]));
    expect(sides.length).toBeGreaterThan(20);
    expect(Math.min(...sides)).toBe(44);
    expect(await page.locator("main > .scrolls").evaluate((list) => list.scrollWidth)).toBe(360);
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
