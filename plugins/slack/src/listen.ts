import type { ChannelContext, Listener } from "@forkline/sdk";
import { App, type BlockButtonAction, type MessageShortcut } from "@slack/bolt";
import { type ChangeEvent, storeChange, toEdit } from "./changes.ts";
import { clientOptions, slackLogger } from "./client.ts";
import type { Settings } from "./config.ts";
import { type Directory, guessChatType } from "./directory.ts";
import { ignoring, toConnectError } from "./errors.ts";
import { type SlackMessage, toInbound } from "./inbound.ts";
import type { Interactions } from "./interactions.ts";
import { toReaction } from "./reactions.ts";
import { StoringReceiver } from "./receiver.ts";
import { Socket } from "./socket.ts";

export interface Account extends ChannelContext<Settings> {
  directory: Directory;
  interactions: Interactions;
}

type MessageEvent = SlackMessage & ChangeEvent & { channel?: string; channel_type?: string };

const NOT_IN_CHAT = "I am not in this chat. Invite me with /invite, or write to me directly.";

/** Runs a Bolt app until the host aborts. A lost connection rejects, and the host backs off. */
export async function listen(account: Account, listener: Listener): Promise<void> {
  const { settings, log, directory } = account;
  const { signal } = listener;
  if (signal.aborted) return;
  let onAbort = (): void => {};
  const aborted = new Promise<undefined>((resolve) => {
    onAbort = () => resolve(undefined);
  });
  signal.addEventListener("abort", onAbort);
  const receiver = new StoringReceiver(() => new Socket(settings, log), listener);
  try {
    const self = await Promise.race([directory.identify(), aborted]).catch((error) => {
      throw toConnectError(error, "botToken");
    });
    if (!self) return;
    const app = new App({
      receiver,
      // Given a token instead, Bolt checks it in its constructor, where nothing can catch a refusal.
      authorize: async () => ({ botId: self.botId, botUserId: self.userId }),
      clientOptions: clientOptions(settings.apiRoot, log),
      logger: slackLogger(log),
      convoStore: false,
    });
    addHandlers(app, account, listener);
    await Promise.race([app.start(), aborted]);
  } finally {
    signal.removeEventListener("abort", onAbort);
    await receiver.stop();
  }
}

function addHandlers(app: App, { directory, interactions }: Account, listener: Listener): void {
  async function storeMessage({
    channel: chatId,
    channel_type: kind,
    ...message
  }: MessageEvent): Promise<void> {
    if (!chatId) return;
    const chatType = kind
      ? directory.rememberChatType(chatId, kind)
      : ((await directory.chatType(chatId).catch(ignoring("missing_scope"))) ??
        guessChatType(chatId));
    const chat = { chatId, chatType };
    if (message.subtype === "message_changed" || message.subtype === "message_deleted") {
      return storeChange(message, chat, directory, listener);
    }
    // Slack sends `app_mention` again when a message with a mention is edited.
    if (message.edited?.ts && listener.edited) {
      const edit = await toEdit(message, message.edited.ts, chat, directory);
      return edit && listener.edited(edit);
    }
    const inbound = await toInbound(message, chat, directory);
    if (inbound) await listener.message(inbound);
  }
  app.event("message", ({ event }) => storeMessage(event as MessageEvent));
  app.event("app_mention", ({ event }) => storeMessage(event as MessageEvent));
  app.event("reaction_added", async ({ event }) => {
    const reaction = await toReaction(event, directory);
    if (reaction) await listener.reacted?.(reaction);
  });
  app.action<BlockButtonAction>({ type: "block_actions" }, async ({ body }) => {
    const press = await interactions.toPress(body);
    if (press) await listener.press(press);
  });
  app.shortcut<MessageShortcut>({ type: "message_action" }, async ({ shortcut, respond }) => {
    const message = await interactions.toMenuCommand(shortcut);
    if (message) return listener.message(message);
    // Later events do not wait for this notice, and its failure must not end the connection.
    void respond(NOT_IN_CHAT).catch(() => {});
  });
  // Any name will do, since two apps in one workspace cannot share `/forkline`.
  app.command(/^\//, async ({ command, ack }) => {
    const message = await interactions.toCommand(command);
    await (message ? listener.message(message) : ack(NOT_IN_CHAT));
  });
  app.error((error) => Promise.reject(error.original ?? error));
}
