/** Passing messages on: for a person with `send_message`, and for a script or program. */
import { reasonOf } from "@forkline/sdk";
import type { Runtime } from "../../kernel/context.ts";
import { decideAndWait } from "../../kernel/effects.ts";
import type { Feature } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { recipientOf } from "../../routing/recipient.ts";
import {
  attributionOf,
  recipientNamed,
  sendEffect,
  sendTo,
  unreachable,
  whyNoRecipient,
} from "../../routing/send.ts";
import { withTimeout } from "../../support/wait.ts";
import { readTags } from "../../text/tags.ts";

const sendMessage: BuiltInTool<{ to: string; message: string }, Runtime> = {
  name: "send_message",
  description: "Pass a message on to another person or chat, by name.",
  inputSchema: {
    type: "object",
    properties: { to: { type: "string" }, message: { type: "string" } },
    required: ["to", "message"],
  },
  isReplaceable: true,
  approval: "ask",
  isOn: ({ people, destinations }) =>
    Object.keys(people).length > 1 || Object.keys(destinations).length > 0,
  check: ({ config }, { to, message }, { route }) =>
    readTags(message).text.trim()
      ? whyNoRecipient(config(), to, route.person)
      : "The message is empty.",
  async run(runtime, input, { turn, callKey, signal }) {
    const to = recipientNamed(runtime.config(), input.to) ?? "";
    const { text } = readTags(input.message);
    const message = { id: callKey, text, from: attributionOf(turn.route.person) };
    let isReached = false;
    try {
      // Opening a person's direct chat waits for their platform.
      const changes = await withTimeout(runtime.config().tools.timeout, signal, (signal) =>
        decideAndWait({ ...runtime, signal }, callKey, async (ctx) => {
          const recipient = await recipientOf(ctx, to);
          isReached = recipient !== undefined;
          return recipient ? sendTo(ctx, recipient, message) : [];
        }),
      );
      return isReached
        ? toolResult(`Sent to ${to}.`, changes)
        : toolError(unreachable(input.to), changes);
    } catch (error) {
      runtime.signal.throwIfAborted();
      return toolError(`Not sent: ${runtime.redact(reasonOf(error))}`);
    }
  },
};

export const messaging: Feature = {
  name: "messaging",
  tools: [sendMessage],
  effects: { send: sendEffect },
};
