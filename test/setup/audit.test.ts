import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const { devDependencies } = JSON.parse(readFileSync(pathOf("package.json"), "utf8"));

test("npm audit judges each bundled library, and what that library bundles in turn", async () => {
  let asked: Record<string, string[]> = {};
  const advisory = { id: 1, title: "A flaw", severity: "high", vulnerable_versions: "*" };
  const registry = await serveOnLoopback(({ url, body, json }) => {
    if (!url.pathname.endsWith("/advisories/bulk")) return json(404, {});
    asked = JSON.parse(String(gunzipSync(body)));
    json(200, { hono: [advisory] });
  });
  onTestFinished(registry.close);

  const flags = ["--prefix", pathOf("dist/bundled"), "--registry", registry.url];
  const local = ["--noproxy", "127.0.0.1", "--no-update-notifier", "--json"];
  const audit = promisify(execFile)("npm", ["audit", ...flags, ...local]);
  const { code, stdout } = await audit.catch((failure) => failure);

  expect(asked).toMatchObject({
    hono: [devDependencies.hono],
    "@anthropic-ai/sdk": [devDependencies["@anthropic-ai/sdk"]],
    preact: [devDependencies.preact],
    micromark: [expect.any(String)],
  });
  expect(asked.vitest).toBeUndefined();
  expect([code, Object.keys(JSON.parse(stdout).vulnerabilities)]).toEqual([1, ["hono"]]);
});
