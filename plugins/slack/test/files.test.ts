import { type Exchange, serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { mayHaveToken } from "../src/files.ts";
import type { SlackOptions } from "./emulator.ts";
import { open, setUp } from "./harness.ts";

const bytes = new TextEncoder().encode("<h1>Report</h1>");

async function upload(options?: SlackOptions) {
  const { slack, channel, ann, dm } = await setUp(options);
  const files = [{ name: "report.html", mediaType: "text/html", bytes }];
  await slack.say({ place: dm, from: ann, text: "", files });
  const attachment = (await channel.catchUp(dm, "0"))[0]?.attachments?.[0];
  if (!attachment) throw new Error("The message has no attachment");
  return { channel, attachment };
}

/** A server that notes the credentials of each request. */
async function serve(handle: (exchange: Exchange) => unknown) {
  const credentials: unknown[] = [];
  const { url, close } = await serveOnLoopback((exchange) => {
    credentials.push(exchange.request.headers.authorization);
    return handle(exchange);
  });
  onTestFinished(close);
  const channel = await open({ botToken: "xoxb-1", appToken: "xapp-1", apiRoot: `${url}/api/` });
  return { url, credentials, channel, file: { handle: `${url}/file`, name: "file" } };
}

test("a file is downloaded by its address or its id, HTML too", async () => {
  const { channel, attachment } = await upload();
  expect(attachment).toMatchObject({ name: "report.html", mediaType: "text/html", bytes: 15 });
  expect(await channel.download(attachment, 100)).toEqual(bytes);
  expect(await channel.download({ ...attachment, handle: "F1" }, 100)).toEqual(bytes);
});

test("the sign-in page is an error that names files:read", async () => {
  const { channel, attachment } = await upload({ missingScopes: ["files:read"] });
  await expect(channel.download(attachment, 100)).rejects.toThrow("files:read");
});

test("the token does not follow a redirect to another origin", async () => {
  const other = await serve(({ response }) => response.end(bytes));
  const own = await serve(({ response }) => response.writeHead(302, { location: other.url }).end());
  expect(await own.channel.download(own.file, 100)).toEqual(bytes);
  expect([own.credentials, other.credentials]).toEqual([["Bearer xoxb-1"], [undefined]]);
});

test("a file that is kept elsewhere is not fetched", async () => {
  const other = await serve(({ response }) => response.end(bytes));
  const { channel } = await setUp();
  await expect(channel.download(other.file, 100)).rejects.toThrow("not kept on Slack");
  expect(other.credentials).toEqual([]);
});

test("a loop of redirects ends", async () => {
  const own = await serve(({ response }) => response.writeHead(302, { location: "/file" }).end());
  await expect(own.channel.download(own.file, 100)).rejects.toThrow("redirects");
});

test("reading stops past the limit", async () => {
  const { channel, file } = await serve(({ response }) => response.write(bytes));
  expect((await channel.download(file, 10)).length).toBeGreaterThan(10);
});

test.each([
  ["https://files.slack.com/a", true],
  ["http://files.slack.com/a", false],
  ["https://files.slack.com:8443/a", false],
  ["https://slack.com.example.org/a", false],
  ["https://notslack.com/a", false],
  ["https://slack.com@example.org/a", false],
])("whether %s may have the token: %s", (address, allowed) => {
  expect(mayHaveToken(new URL(address), "https://slack.com/api/")).toBe(allowed);
});
