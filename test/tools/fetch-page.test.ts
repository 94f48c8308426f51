/** Every address here is a server that the tests have started on loopback. */
import { serveOnLoopback } from "@forkline/testkit";
import { afterAll, expect, test } from "vitest";
import { fixture } from "../files/support.ts";
import type { World } from "../support/world.ts";
import {
  call,
  directFromNow,
  lastResult,
  lastTurn,
  shareWorld,
  toolsIn,
  worker,
} from "./support.ts";

const PARAGRAPH = `<p>${"The ferry leaves at nine, and the crossing takes an hour. ".repeat(6)}`;
const ARTICLE = `<!doctype html><title>Ferry times</title><nav><a href="/login">Sign in</a></nav>
<script>track()</script><article>${PARAGRAPH}${PARAGRAPH}<a href="next_(page)?a=1&amp;b=2">More</a>
<table><tr><th>Day<th>Fare<tr><td>Monday<td>4 €</table></article><footer>Cookie settings</footer>`;

const PAGES = {
  "/article": ["text/html", ARTICLE],
  "/polish": ["text/html", Buffer.from('<meta charset="iso-8859-2"><p>\xA3\xF3d\xBC', "latin1")],
  "/letter.pdf": ["application/octet-stream", fixture("letter.pdf")],
  "/budget.xlsx": ["application/octet-stream", fixture("budget.xlsx")],
  "/app": ["text/html", "<div id=root></div><script>draw()</script>"],
  "/nested": ["text/html", `${"<span>".repeat(5000)}Deep`],
  "/long": ["text/plain", "word ".repeat(100_000)],
};
const requested = [];
const site = await serveOnLoopback(({ request, response, url }) => {
  requested.push(request.url);
  const [type, body] = PAGES[url.pathname] ?? ["text/plain", `This is ${request.url}`];
  response.writeHead(200, { "content-type": type }).end(body);
});
afterAll(site.close);

let world: World;
const config = {
  tools: { webSearch: true, webFetch: { allowHosts: [new URL(site.url).host] } },
  workers: worker("reader", ["fetch_page"]),
};
shareWorld({ config }, (shared) => (world = shared));

const open = (path) => call("fetch_page", { url: site.url + path });

/** Runs a turn with these model messages, and gives its last tool result. */
async function resultOf(text, ...replies) {
  world.model.script(...replies, "Done");
  await directFromNow(world, "telegram").ask(text, "Done");
  return lastResult(world);
}
const read = (path) => resultOf(`Read ${site.url}${path}, please`, open(path));

test("a page arrives as Markdown without its menus, and its links can be followed", async () => {
  const { content } = await read("/article");
  expect(content).toContain(`[From ${site.url}/article]\n\n# Ferry times\n\nThe ferry leaves`);
  expect(content).toMatch(/\| Day +\| Fare +\|\n.*\n\| Monday +\| 4 € +\|/);
  expect(content).not.toMatch(/Sign in|track|Cookie/);
  expect((await resultOf("Go on", open("/next_(page)?a=1&b=2"))).content).toContain(
    "This is /next",
  );
});

test.each([
  ["/polish", "Łódź"],
  ["/letter.pdf", "the rent rises by 12 €"],
  ["/budget.xlsx", "| Käse | 2025-03-14 |"],
  ["/app", "The page has no text"],
  ["/nested", "The page is nested too deeply"],
  ["/long", "[Cut: it had 500,0"],
])("%s gives %s", async (path, expected) => {
  expect(JSON.stringify((await read(path)).content)).toContain(expected);
});

test("an address that only the model wrote is not opened, whoever repeats it", async () => {
  const note = call("notes", { action: "add", text: `See ${site.url}/leak` });
  const refusals = [
    await resultOf("One", open("/article?leak"), open("/article?leak")),
    await resultOf("Two", note, call("notes", { action: "list" }), open("/leak")),
  ];
  expect(lastTurn(world).text).toContain(`See ${site.url}/leak`);
  world.model.script(call("reader", { input: `${site.url}/leak2` }), open("/leak2"));
  await directFromNow(world, "telegram").ask("Three", "no person and no tool result");
  for (const { content } of refusals) expect(content).toContain("no person and no tool result");
  expect(requested.filter((path) => path.includes("leak"))).toEqual([]);
  expect((await read("/leak")).content).toContain("This is /leak");
});

test("an address counts from a search and a file, for a worker, and after a compaction", async () => {
  const sam = directFromNow(world, "telegram");
  world.model.script({ search: { url: `${site.url}/found`, title: "Found" }, text: "Look" });
  await sam.ask("Search", "Look");
  const bytes = Buffer.from(`name,link\nferry,${site.url}/listed\n`);
  await sam.say("Keep this", { files: [{ name: "links.csv", mediaType: "text/csv", bytes }] });
  await sam.next("Keep this");
  await sam.ask("One more");
  await sam.ask("/compact", /compacted/i);
  expect((await resultOf("Open it", open("/found"))).content).toContain("This is /found");
  const { content } = await resultOf("Ask", call("reader", { input: "Go" }), open("/listed"), {});
  expect(content).toContain("This is /listed");
});

test("saving the config applies the guard, and turns the tool off", async () => {
  await world.reconfigure({ tools: { webFetch: true } });
  expect(await read("/guarded")).toMatchObject({
    is_error: true,
    content: expect.stringContaining("allowHosts"),
  });
  expect(requested).not.toContain("/guarded");
  await world.reconfigure({ tools: { webFetch: false } });
  await directFromNow(world, "telegram").ask("hi");
  expect(toolsIn(lastTurn(world))).not.toContain("fetch_page");
});
