import { diagnoseModel } from "@forkline/models";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { emulated } from "./chat.ts";
import { SPEND_LIMIT } from "./emulator.ts";

const SONNET = "claude-sonnet-5-6";
const workspaces = ["wrkspc_team"];

test("a key that spans workspaces works with a workspace id, for look-ups too", async () => {
  const { api, chat, model, options } = await emulated(
    { workspaces },
    { workspaceId: "wrkspc_team" },
  );
  expect((await chat.say("hi")).text).toBe("You said: hi");
  expect(await model.contextWindow(SONNET)).toBe(1_000_000);
  expect(await diagnoseModel(options, [SONNET])).toMatchObject([{ status: "ok" }]);
  expect(api.refused).toEqual([]);
});

test.each([
  [undefined, "anthropic-workspace-id is required"],
  ["Team", "must be a valid workspace ID"],
  ["wrkspc_other", "`wrkspc_other` not found"],
  ["wrkspc_team…", "holds a space or another character"],
])("the workspace id %s gives the cause and the fix", async (workspaceId, cause) => {
  const { chat, model, options } = await emulated({ workspaces }, { workspaceId });
  const error = await chat.say("hi").catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: "rejected", message: expect.stringContaining(cause) });
  expect(error.message).toContain("model.workspaceId");
  expect(await model.lacks(SONNET)).toBe(false);
  expect(await diagnoseModel(options, [SONNET, "claude-haiku-5-5"])).toEqual([
    {
      status: "problem",
      message: expect.stringContaining(cause),
      fix: expect.stringMatching(/ANTHROPIC_WORKSPACE_ID or model.workspaceId/),
    },
  ]);
});

test.each([
  [SPEND_LIMIT, /spend limit.*2027-01-01 at 00:00 UTC.*Console/],
  [{ ...SPEND_LIMIT, retryAfter: 5, message: "Limit reached" }, /spend limit.*next month/],
  [
    {
      status: 400,
      message:
        "You have reached your specified workspace API usage limits. You will regain access on 2027-02-01 at 00:00 UTC.",
    },
    /spend limit.*2027-02-01 at 00:00 UTC.*Console/,
  ],
])("a spend limit is final, and its cause and date are shown: %j", async (reply, pattern) => {
  const { api, chat } = await emulated();
  api.script(reply);
  const message = expect.stringMatching(pattern);
  await expect(chat.say("hi")).rejects.toMatchObject({ kind: "rejected", message });
});

test.each([
  [400, "warning"],
  [402, "problem"],
  [500, "warning"],
])("the doctor shows the API's words for a %i", async (status, expected) => {
  const error = { type: "api_error", message: "This organization is on hold." };
  const server = await serveOnLoopback(({ json }) => json(status, { type: "error", error }));
  onTestFinished(() => server.close());
  expect(
    await diagnoseModel({ provider: "anthropic", baseUrl: server.url }, [SONNET]),
  ).toMatchObject([{ status: expected, message: expect.stringContaining(error.message) }]);
});
