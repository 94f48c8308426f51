/** Running a gateway from the console. The tests share one gateway, and each tidies up after itself. */
import { appendFileSync, chmodSync, readFileSync, writeFileSync } from "node:fs";
import { insert } from "@forkline/core";
import { expect, it } from "vitest";
import { gate } from "../support/setup.ts";
import { goTo, inBrowser, item, openPage, press } from "./browser.ts";
import { storeRows } from "./crowd.ts";
import { shareSite, startAgain, TOKEN } from "./gateway.ts";

const FORBIDDEN = { kind: "forbidden" };
const NEW_YEAR = "0 8 1 1 *";
const config = {
  people: { lee: { identities: ["irc:lee"] } },
  routines: {
    briefing: { cron: NEW_YEAR, prompt: "What is due?", to: "sam" },
    lost: { cron: NEW_YEAR, prompt: "For nobody", to: "lee" },
  },
  assistants: { work: { name: "Ada", model: "claude-haiku-5-5" } },
  channels: { telegram: { streaming: false, allowFrom: ["777"] }, slack: { assistant: "work" } },
};

const dueRoutine = insert("timers", {
  id: "routine lost",
  kind: "routine",
  at: Date.now(),
  data: { name: "lost", cron: NEW_YEAR, timezone: "UTC" },
});

inBrowser("running the gateway from the console", () => {
  const site = shareSite({ apps: ["telegram", "slack"], config }, (world) =>
    storeRows(world, [dueRoutine]),
  );

  async function open(name, options?) {
    const page = await openPage(`${site.url}/#token=${TOKEN}`, options);
    await goTo(page, name);
    return page;
  }
  const list = (page, name) => page.getByRole("region", { name, exact: true });
  const rowIn = (page, name, text) =>
    list(page, name).getByRole("listitem").filter({ hasText: text });
  const codeOf = async (stranger) =>
    /code is (\w+)/.exec((await stranger.ask("Hi", "pairing code")).text)[1];
  const confirm = (page, name) => press(page.getByRole("dialog"), name);

  it("shows by what right people have access, and declines, revokes and erases", async () => {
    const page = await open("People");
    await rowIn(page, "People", "Owner").getByText("people.sam").first().waitFor();
    await rowIn(page, "People", "telegram:777").getByText("channels.telegram.allowFrom").waitFor();

    const [declined, paired] = [3, 4].map((user) => site.world.direct("telegram", user));
    const code = await codeOf(declined);
    await press(item(page, code), "Decline");
    await item(page, code).getByText("Declined").waitFor();
    expect((await site.request(`/api/pairings/${code}/approve`, "POST")).status).toBe(404);

    await page.mouse.move(0, 0);
    const other = await codeOf(paired);
    await item(page, other).waitFor();
    await site.world.cli("pair", "approve", other);
    await item(page, other).waitFor({ state: "detached" });
    const person = rowIn(page, "People", `telegram:${paired.from}`);
    await person.getByText("paired on").waitFor();
    await paired.ask("My secret is marzipan");

    await press(person, "Revoke");
    await confirm(page, "Revoke access");
    await person.getByText("Not let in by name").waitFor();
    await site.request(`/api/pairings/${await codeOf(paired)}/decline`, "POST");

    const found = async () =>
      (await (await site.request("/api/arrivals?search=marzipan")).json()).arrivals;
    expect(await found()).toHaveLength(1);
    await press(person, "Erase");
    await page.getByRole("dialog").getByText("This removes 1 conversation,").waitFor();
    await confirm(page, "Erase for good");
    await person.getByText("Erased 1 conversation,").waitFor();
    expect(await found()).toEqual([]);
  });

  it("moves no row under the pointer, so a double click lets in one stranger", async () => {
    const page = await open("People");
    const codes = [];
    for (const user of [5, 6, 7]) codes.push(await codeOf(site.world.direct("telegram", user)));
    await item(page, codes[2]).waitFor();
    const approve = item(page, codes[1]).getByRole("button", { name: "Approve" });
    await approve.hover();
    const box = await approve.boundingBox();

    // The row above is answered elsewhere.
    await site.request(`/api/pairings/${codes[0]}/decline`, "POST");
    await item(page, codes[0]).getByText("Answered elsewhere").waitFor({ state: "attached" });
    expect(await approve.boundingBox()).toEqual(box);
    await page.mouse.down().then(() => page.mouse.up());
    await item(page, codes[1]).getByText("can now write").waitFor();
    await page.mouse.down({ clickCount: 2 }).then(() => page.mouse.up({ clickCount: 2 }));
    expect(await approve.boundingBox()).toEqual(box);

    await page.mouse.move(0, 0);
    await item(page, codes[0]).waitFor({ state: "detached" });
    expect(await (await site.request("/api/pairings")).json()).toMatchObject([{ code: codes[2] }]);
  });

  it("says where each message was answered, by which keys, and how it ended", async () => {
    const { world } = site;
    const page = await open("Messages");
    const channel = world.group("slack");
    await channel.ask("!threading all", "Reply mode");
    await channel.ask("threaded question");
    await channel.ask("!threading off", "Reply mode");
    await channel.ask("plain question");
    for (const [text, facts] of [
      ["threaded question", /Place in a new thread\s+Mode all, set by \/threading/],
      ["plain question", /Place in the channel\s+Mode off, set by \/threading/],
    ]) {
      await item(page, text).getByText("Answered").waitFor();
      const shown = await item(page, text).innerText();
      expect(shown).toMatch(facts);
      expect(shown).toMatch(
        /Ada \(work\), set by channels.slack.assistant\s+Model claude-haiku-5-5/,
      );
    }

    const sam = world.direct("telegram");
    world.model.script({ stop: "refusal" });
    await sam.ask("declined question", "declined to answer");
    world.apps.telegram.failNext(FORBIDDEN);
    await sam.say("undelivered question");
    await item(page, "undelivered question").getByText("Not delivered").waitFor();
    await world.reconfigure({ limits: { messageCharacters: 20, dailyTokensPerPerson: 1 } });
    await sam.ask("over-limit question", "today's limit");
    await sam.ask("overlong question, by a little", "Please shorten");
    await world.reconfigure({
      limits: { messageCharacters: undefined, dailyTokensPerPerson: undefined },
    });
    await site.request("/api/failures/dismiss", "POST");

    await page.getByLabel("Ending").selectOption("Went wrong");
    const tags = () => item(page, "").locator(".tag.bad").allInnerTexts();
    await expect.poll(() => item(page, "").count(), { timeout: 20_000 }).toBe(4);
    expect(await tags()).toEqual(["Refused", "Failed", "Not delivered", "Failed"]);
    expect(await item(page, "over-limit").innerText()).toContain("limits.dailyTokensPerPerson");
    await page.getByLabel("Search messages").fill("FORBIDDEN sam");
    await expect.poll(tags, { timeout: 20_000 }).toEqual(["Not delivered"]);
    await page.getByLabel("Account").selectOption("slack/default");
    await page.getByText("No message matches").waitFor();
  });

  it("writes a chosen mode into the file, and refuses a changed or read-only file", async () => {
    const { world } = site;
    const saved = () => readFileSync(world.configFile, "utf8");
    const original =
      `\uFEFF# mine\nassistant: { name: Forkline, instructions: "Live in \${HOME}" }   # keep\n${saved()}`.replaceAll(
        "\n",
        "\r\n",
      );
    const from = world.logs.length;
    writeFileSync(world.configFile, original);
    await world.logged(({ msg }) => msg === "Reloaded the config", from);
    const page = await open("Reply modes");
    const table = list(page, "telegram/default");
    const choose = (key, mode) =>
      page.getByLabel(`channels.telegram.${key}`, { exact: true }).selectOption(mode);
    const sam = world.direct("telegram");
    const { chatId } = sam.place;

    await choose("replyToMode", "first");
    await choose("replyToModeByChatType.group", "off");
    await table.getByLabel("Another chat").fill(chatId);
    await table.getByLabel("Its mode").selectOption("all");
    await press(table, "Set");
    await table
      .getByRole("row", { name: `sam chat ${chatId} all channels.telegram.chats.${chatId}` })
      .waitFor();
    const added = `    replyToMode: first\n    replyToModeByChatType:\n      group: off\n    chats:\n      "${chatId}":\n        replyToMode: all\n`;
    expect(saved()).toBe(original.replace("  slack:\r\n", `${added.replaceAll("\n", "\r\n")}$&`));
    await sam.ask("/threading", `Set by: channels.telegram.chats.${chatId}.replyToMode`);

    for (const key of [
      `chats.${chatId}.replyToMode`,
      "replyToModeByChatType.group",
      "replyToMode",
    ]) {
      await choose(key, "not set");
    }
    await table.getByRole("row", { name: "direct off plugin default" }).waitFor();
    expect(saved()).toBe(original);

    // The file is saved between the choice and its arrival.
    await page.route("**/api/modes", (route) => {
      if (route.request().method() === "POST") appendFileSync(world.configFile, "# newer\r\n");
      return route.continue();
    });
    await choose("replyToMode", "all");
    await table.getByRole("alert").getByText("has changed meanwhile").waitFor();
    expect(
      await page.getByLabel("channels.telegram.replyToMode", { exact: true }).inputValue(),
    ).toBe("");
    chmodSync(world.configFile, 0o444);
    await page.getByText("is read-only").waitFor();
    chmodSync(world.configFile, 0o600);
    expect(saved()).toBe(`${original}# newer\r\n`);
  });

  it("runs and cancels jobs, and says why a run did not end well", async () => {
    const { world } = site;
    const page = await open("Jobs");
    const sam = world.direct("telegram");
    await sam.ask("Jobs come here");
    await rowIn(page, "Latest runs", "lost").getByText("Could not run").waitFor();
    expect(await rowIn(page, "Latest runs", "lost").innerText()).toContain("names no chat");

    const runNow = () => press(rowIn(page, "Coming up", "briefing"), "Run now");
    const runs = rowIn(page, "Latest runs", "briefing");
    const { hold, release } = gate();
    world.model.script(
      { text: "Never", hold },
      { status: 400, message: "Not today" },
      "Refused",
      "Delivered",
    );
    const asked = world.model.requests.length;
    await runNow();
    await world.model.until(() =>
      world.model.requests.slice(asked).some(({ purpose }) => purpose === "turn"),
    );
    await runNow();
    await page.getByRole("alert").getByText("still going").waitFor();
    await press(runs, "Cancel");
    await runs.getByText("Cancelled").waitFor();
    release();
    await runNow();
    await runs.getByText("Not today").waitFor();
    await sam.next("Not today");
    world.apps.telegram.failNext(FORBIDDEN);
    await runNow();
    await runs.filter({ hasText: "Forbidden" }).getByText("Not delivered").waitFor();
    await runNow();
    await runs.getByText("Done").waitFor();
    expect(await runs.locator(".tag").allInnerTexts()).toEqual([
      "Done",
      "Not delivered",
      "Failed",
      "Cancelled",
    ]);
    await site.request("/api/failures/dismiss", "POST");

    const input = { action: "add", prompt: "Water the ferns", at: "2099-01-01T09:00" };
    world.model.script({ calls: [{ name: "schedule", input }] }, "Planned");
    await sam.ask("Remind me", "Planned");
    const reminder = rowIn(page, "Coming up", "Water the ferns");
    expect(await reminder.innerText()).toContain("to: direct chat with sam on telegram/default");
    await press(reminder, "Cancel");
    await confirm(page, "Cancel the reminder");
    await reminder.getByText("Cancelled.").waitFor();
    expect((await sam.ask("/jobs", "Routine briefing")).text).not.toContain("ferns");
  });

  it("retries an answer in order and once, shows the result, and spares a revoked person", async () => {
    const { world } = site;
    const page = await open("Failed deliveries");
    const [sam, guest] = [1, 8].map((user) => world.direct("telegram", user));
    const fail = async (chat, text, parts = 1) => {
      world.model.script(text);
      world.apps.telegram.failNext(...Array(parts).fill(FORBIDDEN));
      await chat.say("Go on");
      await item(page, text.slice(0, 20)).waitFor();
    };
    await fail(
      sam,
      ["One", "Two", "Three"].map((word) => `${word} ${"x".repeat(3000)}`).join("\n\n"),
      3,
    );
    const long = item(page, "3 of this answer's 3 messages failed");
    await long.waitFor();
    const seen = sam.messages().length;
    const sent = () =>
      sam
        .messages()
        .slice(seen)
        .map(({ text }) => text.split(" ")[0]);
    world.apps.telegram.failNext(FORBIDDEN, FORBIDDEN, FORBIDDEN);
    await press(long, "Retry");
    await long.getByText("Failed again").waitFor();
    await long.getByRole("button", { name: "Retry" }).dblclick();
    await item(page, "One x").getByText("Delivered", { exact: true }).waitFor();
    expect(sent()).toEqual(["One", "Two", "Three"]);

    await page.mouse.move(0, 0);
    await site.request(`/api/pairings/${await codeOf(guest)}/approve`, "POST");
    await fail(guest, "For the guest");
    for (const text of ["Fourth in line", "Unwanted by now", "Fifth in line"])
      await fail(sam, text);
    await site.request(`/api/grants/telegram:${guest.from}/revoke`, "POST");
    await item(page, "For the guest").getByText("has no access there").waitFor();
    await press(item(page, "Unwanted"), "Dismiss");
    await item(page, "Unwanted").getByText("Dismissed").waitFor();
    await press(page, "Retry all");
    await page
      .getByText("Put 2 answers back in line, the oldest first. 1 answer cannot be retried")
      .waitFor();
    await item(page, "Fifth").getByText("Delivered", { exact: true }).waitFor();
    expect(sent().slice(3)).toEqual(["Fourth", "Fifth"]);
    const [{ id }] = await (await site.request("/api/failures")).json();
    expect((await site.request(`/api/failures/${id}/retry`, "POST")).status).toBe(409);
    expect(guest.messages()).toHaveLength(1);
    await press(page, "Dismiss all");
    await confirm(page, "Dismiss them");
    await page.getByText("Nothing has failed").waitFor();
  });

  it("signs out in every tab, and keeps a good session when a bad link is opened", async () => {
    const page = await open("Jobs", { timezoneId: "Asia/Tokyo", locale: "en-US" });
    await rowIn(page, "Coming up", "briefing")
      .getByText(/Jan 1, \d{4}, 5:00\sPM GMT\+9/)
      .waitFor();
    const second = await page.context().newPage();
    await second.goto(`${site.url}/#token=wrong`);
    await second.getByRole("alert").getByText("you stay signed in").waitFor();
    await page.goto(`${site.url}/#token=${encodeURIComponent("abc…")}`);
    await page.getByRole("alert").getByText("you stay signed in").waitFor();
    await page.reload();
    await press(page, "Sign out");
    await second.getByLabel("Token").waitFor();
  });

  it("shows a rejected config, a pending restart, a failing model, failing sends and its own end", async () => {
    const { world } = site;
    const page = await open("Accounts");
    const problems = list(page, "Problems");
    const shown = (text) => problems.getByText(text).first().waitFor();
    const gone = (text) => problems.getByText(text).first().waitFor({ state: "detached" });
    await shown("lost: Its");
    await world.reconfigure({ routines: { lost: undefined }, log: { level: "debug" } });
    await shown("Changed keys wait for a restart");
    await gone("A planned job is failing");
    world.configure({ channels: { telegram: { replyToMode: "sometimes" } } });
    await shown(/forkline.yaml:\d+: channels.telegram.replyToMode/);
    await page.getByRole("status").getByRole("link", { name: "The config was rejected" }).waitFor();
    await world.reconfigure({
      channels: { telegram: { replyToMode: undefined } },
      log: { level: undefined },
    });
    await gone(/./);

    const sam = world.direct("telegram");
    world.model.script({ status: 401 });
    await sam.ask("Hello", "key was refused");
    await shown("The model is failing");
    await rowIn(page, "Models", "The default").getByText("Failing", { exact: true }).waitFor();
    world.apps.telegram.failNext(...Array(5).fill({ kind: "server-error" }));
    await sam.say("Through at last");
    await shown("Sends keep failing");
    await sam.next("Through at last");
    await gone(/./);

    const atWork = world.direct("slack");
    world.model.script({ status: 401 });
    await atWork.ask("Hello", "key was refused");
    await shown("An assistant's model is failing");

    const telegram = rowIn(page, "Connections", "telegram/default");
    await world.stop("SIGKILL");
    await telegram.getByText("Unknown").waitFor();
    await page.getByRole("alert").getByText("The gateway is down").waitFor();
    await startAgain(site);
    await telegram.getByText("Connected").waitFor();
    // A frozen gateway closes no connection.
    world.child.process.kill("SIGSTOP");
    await telegram.getByText("Unknown").waitFor();
  });
});
