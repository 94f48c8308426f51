import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { gate } from "../support/setup.ts";
import { answer, answers, ask, inBrowser, openPage, press, say, signIn } from "./browser.ts";
import { bodies, mine } from "./chat-page.ts";
import { joinChat, startAgain, startSite, TOKEN } from "./gateway.ts";

const quotes = (page: Page) =>
  answers(page).evaluateAll((all) =>
    all.map((each) => each.querySelector(".quote span")?.textContent ?? null),
  );

inBrowser("the web chat", () => {
  it("signs in by the link, takes the token out of the address, and streams Markdown", async () => {
    const site = await startSite();
    const page = await signIn(site);
    await page.getByRole("heading", { name: "Talk to Forkline" }).waitFor();
    expect(page.url()).not.toContain(TOKEN);

    const { hold, release } = gate();
    site.world.model.script({ deltas: ["It is **very", " good** indeed."], hold, holdAfter: 1 });
    await say(page, "How is *it*?");
    await page.locator("[aria-busy=true] strong", { hasText: "very" }).waitFor();
    release();
    expect(await (await answer(page, "indeed")).locator("strong").innerText()).toBe("very good");
    expect(await bodies(page)).toEqual(["How is *it*?", "It is very good indeed."]);
  });

  it("asks for the token where there is none, and says when it is wrong", async () => {
    const page = await openPage((await startSite()).url);
    await page.getByLabel("Token").fill("wrong");
    await press(page, "Sign in");
    await page.getByText("did not accept that token").waitFor();
    await page.getByLabel("Token").fill(TOKEN);
    await press(page, "Sign in");
    await ask(page, "hello");
    await press(page, "Sign out");
    await page.getByLabel("Token").waitFor();
    await page.reload();
    await page.getByLabel("Token").waitFor();
    expect(await answers(page).count()).toBe(0);
  });

  it.each([
    ["off", "off", [null]],
    ["first, the default", undefined, ["Tell all"]],
    ["all", "all", ["Tell all"]],
  ])(
    "shows an answer of three parts as one, with its quote under %s, before and after a reload",
    async (_name, replyToMode, wanted) => {
      const site = await startSite({ config: { channels: { webchat: { replyToMode } } } });
      const page = await signIn(site);
      site.world.model.script(`${`${"word ".repeat(200)}\n\n`.repeat(19)}The end.`);
      await ask(page, "Tell all", "The end.");
      expect(await quotes(page)).toEqual(wanted);
      await page.reload();
      await answer(page, "The end.");
      expect(await quotes(page)).toEqual(wanted);
    },
  );

  it("keeps formatting, replies, file names and live buttons across a kill", async () => {
    const site = await startSite();
    const { model } = site.world;
    const page = await signIn(site);
    model.script("Use `rsync`.", "Noted.");
    await press(await ask(page, "How?", "rsync"), "Reply");
    await page.locator("input[type=file]").setInputFiles({
      name: "plan.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("nightly at three"),
    });
    await ask(page, "Like this?", "Noted.");
    const { text } = await model.until(() =>
      model.requests.find(({ lastText }) => lastText.includes("Like this?")),
    );
    expect(text).toContain("> Use rsync.");
    expect(text).toContain("nightly at three");
    await ask(page, "/fork Aside", "Aside");

    await site.world.stop("SIGKILL");
    await startAgain(site);
    await page.reload();
    expect(await (await answer(page, "rsync")).locator("code").innerText()).toBe("rsync");
    const reply = page.getByRole("article", { name: "You" }).nth(1);
    expect(await reply.locator(".quote span").innerText()).toBe("Use rsync.");
    expect(await reply.locator("bdi").innerText()).toBe("plan.txt");
    await press(page, "Discard");
    await page.getByRole("button", { name: "Discard" }).waitFor({ state: "detached" });
  });

  it("sends what was written while the gateway was down, across a reload too", async () => {
    const site = await startSite();
    const page = await signIn(site);
    await ask(page, "before");
    await site.world.stop();
    await page.getByText("Reconnecting…").waitFor();
    await say(page, "meanwhile");
    await page.getByText("Sending…").waitFor();
    await page.goto("about:blank");
    await startAgain(site);
    await page.goto(site.url);
    await answer(page, "meanwhile");
    expect(await page.locator(".person .body").allInnerTexts()).toEqual(["before", "meanwhile"]);
  });

  it("sends a message again when its acknowledgement is lost, and is answered once", async () => {
    const site = await startSite();
    const page = await signIn(site);
    const sent: string[] = [];
    let acknowledgements = 0;
    await page.routeWebSocket(/chat\/socket/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) => server.send(sent[sent.push(String(frame)) - 1] ?? ""));
      server.onMessage((frame) => {
        const isFirst = String(frame).includes('"stored"') && ++acknowledgements === 1;
        return isFirst ? socket.close() : socket.send(frame);
      });
    });
    await page.reload();
    await ask(page, "only once");
    await ask(page, "and the next");
    expect(sent.filter((frame) => frame.includes("only once"))).toHaveLength(2);
    expect(await bodies(page)).toHaveLength(4);
    expect(site.world.model.requests.filter(({ purpose }) => purpose === "turn")).toHaveLength(2);
  });

  it("shows a job's message that came while no page was open, and resumes the job on a reply", async () => {
    const webhooks = {
      deploy: { secret: "the-hook-secret", prompt: "Check build 4711.", to: "webchat:owner" },
    };
    const site = await startSite({ config: { webhooks } });
    const { model } = site.world;
    model.script("The deploy **failed**.", "A test timed out.");
    await fetch(`${site.url}/hooks/deploy`, {
      method: "POST",
      headers: { authorization: "Bearer the-hook-secret" },
    });
    await expect
      .poll(async () => (await site.request("/api/chat/messages")).text(), { timeout: 20_000 })
      .toContain("failed");

    const page = await signIn(site);
    const told = await answer(page, "The deploy failed.");
    expect(await told.getByRole("link").innerText()).toBe("Job: deploy");
    await press(told, "Reply");
    await ask(page, "Why?", "A test timed out.");
    expect(model.requests.find(({ lastText }) => lastText.includes("Why?"))?.text).toContain(
      "Check build 4711.",
    );
    await page.getByRole("button", { name: "Save" }).waitFor();
    await page.getByRole("listitem").filter({ hasText: "Fork, open" }).getByText("Here").waitFor();
  });

  it("pages through a long history, keeps it through a reconnection, and follows a quote into it", async () => {
    const site = await startSite();
    const { chat } = await joinChat(site);
    const card = await chat.ask("/fork Old", "Old");
    const notes = Array.from({ length: 35 }, (_, n) => `note ${n + 1}.`);
    const answered = [];
    for (const note of notes) answered.push(await chat.ask(note));
    await chat.ask("about the first", "about the first", { replyTo: answered[0].id });
    const page = await signIn(site);
    await answer(page, "about the first");
    const first = page.locator(`[id="message-${answered[0].id}"]`);
    expect(await first.count()).toBe(0);
    await mine(page).last().locator(".quote").click();
    await first.and(page.locator(":focus")).waitFor();
    expect((await first.boundingBox()).y).toBeGreaterThan(0);

    await page.reload();
    await press(page, "Show earlier messages");
    await page.locator(`[id="message-${card.id}"]`).waitFor();
    await site.world.stop();
    await page.getByText("Reconnecting…").waitFor();
    await startAgain(site);
    await ask(page, "the last");
    expect(await page.locator(".person .body").allInnerTexts()).toEqual([
      ...notes,
      "about the first",
      "the last",
    ]);

    // A change to an earlier page arrives too, and in its place.
    const other = await joinChat(site);
    await other.chat.react(answered[0].id, "🎉");
    await first.getByText("🎉").waitFor();
    await press(page, "Discard");
    await answer(page, "Discarded the fork");
    expect(await page.locator(".person .body").allInnerTexts()).toEqual(["/fork Old"]);
  });

  it("shows hostile Markdown as text, links only to the web and mail, and loads nothing", async () => {
    const site = await startSite();
    const page = await signIn(site);
    const html = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    const hostile = [
      html,
      "[a](javascript:alert(3)) [b](JaVa&#x53;cript:alert(4)) [c](data:text/html,x) [d](/metrics) [e](//example.org)",
      `![pixel](${site.url}/pixel.png) [web](https://example.org/) [mail](mailto:ann@example.org) &copy;`,
      '```"><svg onload=alert(5)>\n</pre><iframe>\n```',
      "W".repeat(500),
    ];
    site.world.model.respondWith(({ purpose }) =>
      purpose === "title" ? "<b>Title</b>" : hostile.join("\n\n"),
    );
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await ask(page, html, "WWW");

    const shown = await answer(page, "WWW");
    expect(await shown.innerText()).toContain(html);
    expect(await shown.innerText()).toContain("©");
    expect(await page.locator(".person .body").innerText()).toBe(html);
    expect(await page.locator(".message :is(img, script, iframe, [onload])").count()).toBe(0);
    const links = await shown
      .locator("a")
      .evaluateAll((all) => all.map((a) => a.getAttribute("href")));
    expect(links).toEqual([
      `${site.url}/pixel.png`,
      "https://example.org/",
      "mailto:ann@example.org",
    ]);
    expect(
      await page.locator("main .scrolls").evaluate((list) => list.scrollWidth - list.clientWidth),
    ).toBe(0);
    expect(requests.filter((url) => !/\/(api\/|chunks\/|icon\.svg)/.test(url))).toEqual([]);
  });

  it("shows Markdown that is too dense to parse as it was written", async () => {
    const site = await startSite();
    const page = await signIn(site);
    const dense = `${"> ".repeat(500)}**deep**`;
    site.world.model.script(dense);
    expect(await (await ask(page, "Go", "deep")).locator(".body").innerText()).toBe(dense);
  });

  it("says why files are too large or text too long, and keeps what was typed", async () => {
    const limits = { attachmentBytes: "1MB", messageCharacters: 10 };
    const page = await signIn(await startSite({ config: { limits } }));
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "big.txt", mimeType: "text/plain", buffer: Buffer.alloc(2_000_000) });
    await page.getByRole("alert").getByText("limits.attachmentBytes").waitFor();
    await say(page, "more than ten characters");
    await page.getByRole("alert").getByText("over 10 characters").waitFor();
    expect(await page.getByRole("textbox").inputValue()).toBe("more than ten characters");
  });

  it("completes commands, replies and stops an answer from the keyboard", async () => {
    const site = await startSite();
    const page = await signIn(site);
    site.world.model.script({ deltas: ["Once upon ", "a time"], hold: gate().hold, holdAfter: 1 });
    await say(page, "A story");
    await answers(page).getByText("Once upon").waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await answer(page, "Once upon");

    await page.getByRole("textbox").pressSequentially("/b");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Tab");
    expect(await page.getByRole("textbox").inputValue()).toBe("/branches ");
    await (await answer(page, "Once upon")).getByRole("button", { name: "Reply" }).press("Enter");
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".composer .quote").waitFor({ state: "detached" });
  });
});
