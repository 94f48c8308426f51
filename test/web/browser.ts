/** Chromium from PATH. Any error on a page, a breach of its security policy included, fails the test. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { afterAll, describe, expect, onTestFinished } from "vitest";
import { type Site, TOKEN } from "./gateway.ts";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name)))
  .find((file) => existsSync(file));

let launched: Promise<Browser> | undefined;

export function inBrowser(name: string, tests: () => void): void {
  if (!executablePath) {
    process.stderr.write(`Skipped the browser tests of ${name}: there is no Chromium on PATH.\n`);
  }
  describe.skipIf(!executablePath)(name, () => {
    afterAll(async () => (await launched)?.close());
    tests();
  });
}

export async function openPage(address: string, options?: BrowserContextOptions): Promise<Page> {
  // No name resolves, so neither a page nor Chromium itself can reach past this machine.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];
  // Recordings come from a tone, with no question asked.
  args.push("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream");
  launched ??= chromium.launch({ executablePath, args });
  const context = await (await launched).newContext(options);
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (entry) => {
    if (/Content Security Policy|Trusted/.test(entry.text())) errors.push(entry.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await page.goto(address);
  return page;
}

export const signIn = ({ url }: Site, options?: BrowserContextOptions): Promise<Page> =>
  openPage(`${url}/#token=${TOKEN}`, options);

export async function say(page: Page, text: string): Promise<void> {
  const field = page.getByRole("textbox", { name: "Message" });
  await field.fill(text);
  await field.press("Enter");
}

export const answers = (page: Page): Locator => page.getByRole("article", { name: "Forkline" });

/** Waits for a finished message of the assistant's that says this. */
export async function answer(page: Page, text: string | RegExp): Promise<Locator> {
  const found = answers(page)
    .filter({ has: page.locator(".body", { hasText: text }) })
    .and(page.locator(":not([aria-busy=true])"))
    .last();
  await found.waitFor();
  return found;
}

export async function ask(page: Page, text: string, wanted = text): Promise<Locator> {
  await say(page, text);
  return answer(page, wanted);
}

export const press = (within: Page | Locator, name: string): Promise<void> =>
  within.getByRole("button", { name, exact: true }).click();

/** The rows of a console page that have this text. */
export const item = (page: Page, text: string): Locator =>
  page.getByRole("main").getByRole("listitem").filter({ hasText: text });

export const goTo = (page: Page, name: string): Promise<void> =>
  page.getByRole("navigation").getByRole("link", { name }).click();
