import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { openTerminal } from "../src/channel.ts";

function terminal(isTTY = false) {
  const [input, output] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY }));
  const seen = { screen: "", messages: [], edits: [] };
  output.on("data", (text) => {
    seen.screen += text;
  });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void openTerminal({ input, output }).listen({
    signal: stop.signal,
    connected() {},
    message: async (message) => void seen.messages.push(message),
    edited: async (edit) => void seen.edits.push(edit),
  });
  return { input, seen };
}

test("/edit changes the last message that was no command, and says when there is none", async () => {
  const { input, seen } = terminal();
  input.write("/edit early\n/etc/hosts is odd\n/status\n/edit\n/edit one\n/edit two\n/editor\n");
  await vi.waitFor(() => expect(seen.messages).toHaveLength(3));
  const { id } = seen.messages[0];
  expect(seen.edits).toMatchObject([
    { message: { id, text: "one" } },
    { message: { id, text: "two" } },
  ]);
  expect(seen.edits[1].editedAt).toBeGreaterThan(seen.edits[0].editedAt);
  expect(seen.screen).toBe(
    "There is no message to edit yet. Write one first.\nWrite the new text after /edit.\n",
  );
});

test("at a terminal, /edit alone brings the message back to the prompt", async () => {
  const { input, seen } = terminal(true);
  input.write("book Friday\r/edit\r");
  await vi.waitFor(() => expect(seen.screen).toContain("/edit book Friday"));
  input.write(" night\r");
  await vi.waitFor(() => expect(seen.edits[0]?.message.text).toBe("book Friday night"));
});
