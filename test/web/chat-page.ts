/** What the chat's tests look at on its page. */
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { Site } from "./gateway.ts";

export const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

export const bodies = (page: Page): Promise<string[]> =>
  page.locator(".message .body").allInnerTexts();
export const mine = (page: Page): Locator =>
  page.getByRole("article", { name: "You", exact: true });
export const field = (page: Page): Locator => page.getByRole("textbox", { name: "Message" });
export const tree = (page: Page): Locator =>
  page.getByRole("complementary", { name: "Conversations" });

export const row = (page: Page, title: string): Locator =>
  tree(page)
    .getByRole("listitem")
    .filter({ has: page.getByText(title, { exact: true }) });

/** Waits until the page shows these messages of the person's and the model's, and no others. */
export const expectPath = (page: Page, wanted: string[]): Promise<void> =>
  expect
    .poll(() => page.locator(".message:is(.person, .answer) .body").allInnerTexts(), {
      timeout: 20_000,
    })
    .toEqual(wanted);

export const lastTurn = ({ world }: Site): string | undefined =>
  world.model.requests.findLast(({ purpose }) => purpose === "turn")?.text;

export const attach = (
  page: Page,
  ...files: [name: string, type: string, bytes: Buffer | string][]
): Promise<void> =>
  page
    .locator("input[type=file]")
    .setInputFiles(
      files.map(([name, mimeType, bytes]) => ({ name, mimeType, buffer: Buffer.from(bytes) })),
    );
