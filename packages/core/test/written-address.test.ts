import { expect, test } from "vitest";
import { findAddress } from "../src/features/fetch-page/written-address.ts";

const find = (text, wanted) => findAddress(text, new URL(wanted))?.href;

test.each([
  ["Read https://example.org/a.", "https://example.org/a"],
  ["(see https://example.org/a?b=1&c=2), please", "https://example.org/a?b=1&c=2"],
  ["what is on example.org/a?", "https://example.org/a"],
  ["<https://example.org>", "https://example.org/"],
  ["**https://example.org/a**", "https://example.org/a"],
  ["[https://example.org/a](https://example.org/b)", "https://example.org/b"],
  ['[a](https://example.org/a_\\(b\\) "Title")', "https://example.org/a_(b)"],
  ["(https://example.org/a_(b)).", "https://example.org/a_(b)"],
  ["https://example.org/a\\_b", "https://example.org/a_b"],
  ['{"u":"https:\\/\\/example.org\\/a?b\\u0026c"}', "https://example.org/a?b&c"],
  ['"first\\nhttps://example.org/a\\nlast"', "https://example.org/a"],
  ["1,https://example.org/a,2", "https://example.org/a"],
  ["https://example.org/a,https://example.org/b", "https://example.org/b"],
  ["请看https://example.org/a这个", "https://example.org/a"],
  ["https://example.org/东京。谢谢", "https://example.org/%E4%B8%9C%E4%BA%AC"],
  ["https://Bücher.example/a", "https://xn--bcher-kva.example/a"],
  ["http://[::1]:8080/a", "http://[::1]:8080/a"],
])("%s has %s", (text, wanted) => expect(find(text, wanted)).toBe(wanted));

test.each([
  ["https://example.org/a", "https://example.org/a?secret=1"],
  ["https://example.org/a", "https://example.org/a/secret"],
  ["https://example.org/a", "https://secret.example.org/a"],
  ["https://example.org/a", "https://example.org:8443/a"],
  ["https://example.org/abc", "https://example.org/a"],
  ["https://example.org/a", "https://example.org/"],
  ["https://my-example.org/", "https://example.org/"],
  ["https://example.org.uk/", "https://example.org/"],
  ["ann@example.org", "https://example.org/"],
])("%s lacks %s", (text, wanted) => expect(find(text, wanted)).toBeUndefined());

test("the spelling that was given is returned", () => {
  expect(find("http://www.example.org/ab/", "https://example.org/%61b#secret")).toBe(
    "http://www.example.org/ab/",
  );
});
