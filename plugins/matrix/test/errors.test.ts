import { serveOnLoopback, silentLog } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { failureOf } from "../src/errors.ts";
import matrix from "../src/index.ts";

const open = (homeserver, accessToken = "syt_token") =>
  matrix.open({ accountId: "default", settings: { homeserver, accessToken }, log: silentLog });

test.each([
  [
    429,
    { errcode: "M_LIMIT_EXCEEDED", retry_after_ms: 70 },
    {},
    { kind: "rate-limited", retryAfterMs: 70 },
  ],
  [
    429,
    { retry_after_ms: 70 },
    { "retry-after": "2" },
    { kind: "rate-limited", retryAfterMs: 2000 },
  ],
  [401, { errcode: "M_UNKNOWN_TOKEN" }, {}, { kind: "not-sent" }],
  [403, { errcode: "M_FORBIDDEN" }, {}, { kind: "forbidden" }],
  [404, { errcode: "M_NOT_FOUND" }, {}, { kind: "target-gone" }],
  [404, undefined, {}, { kind: "not-sent" }],
  [413, undefined, {}, { kind: "forbidden" }],
  [502, undefined, {}, { kind: "unknown" }],
])("HTTP %i with %j and %j", (status, body, headers, failure) => {
  expect(failureOf(new Response(null, { status, headers }), body)).toMatchObject(failure);
});

test.each([
  [
    "a wrong token",
    401,
    '{"errcode":"M_UNKNOWN_TOKEN"}',
    "SetupError",
    /refused the access token.*MATRIX_ACCESS_TOKEN/,
  ],
  ["a locked account", 401, '{"errcode":"M_USER_LOCKED"}', "SetupError", /closed.*administrator/],
  ["a web page", 200, "<html>", "DeliveryError", /not from a Matrix homeserver.*Check homeserver/],
  ["another API", 200, "{}", "DeliveryError", /not from a Matrix homeserver.*Check homeserver/],
  ["a redirect", 301, "", "DeliveryError", /redirects to https:\/\/m\.test\..*Set homeserver/],
])(
  "%s ends listen, and is a problem for doctor, with the fix",
  async (_, status, body, name, message) => {
    const headers = status === 301 ? { location: "https://m.test/_matrix/client" } : {};
    const server = await serveOnLoopback(({ response }) =>
      response.writeHead(status, headers).end(body),
    );
    onTestFinished(server.close);
    const channel = await open(`${server.url}/`);
    const listening = channel.listen({ signal: new AbortController().signal });
    await expect(listening).rejects.toMatchObject({
      name,
      message: expect.stringMatching(message),
    });
    const [finding] = await channel.diagnose();
    expect(finding).toMatchObject({ status: "problem", fix: expect.any(String) });
    expect(`${finding.message} ${finding.fix}`).toMatch(message);
  },
);

test("a token that no header can carry is refused without being shown", async () => {
  await expect(open("http://127.0.0.1:1", "Bearer syt_secret")).rejects.toThrow(
    /^accessToken has a space[^_]*$/,
  );
});
