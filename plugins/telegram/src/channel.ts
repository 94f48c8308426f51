import type { Channel, ChannelContext } from "@forkline/sdk";
import { Client } from "./client.ts";
import { registerCommands } from "./commands.ts";
import { type Settings, TIMING, type Timing } from "./config.ts";
import { diagnose } from "./diagnose.ts";
import { download } from "./files.ts";
import { Poller } from "./listen.ts";
import { Outbound } from "./outbound.ts";
import { openTopic, renameTopic } from "./topics.ts";
import { Upgrades } from "./upgrades.ts";

/** One bot. Bots cannot read history, so there is no `catchUp`, `findSent` or `resolveReference`. */
export function openChannel(
  { settings, log }: ChannelContext<Settings>,
  timing: Timing = TIMING,
): Channel {
  const upgrades = new Upgrades(log);
  const client = new Client(settings, timing.callSeconds, (upgrade) => {
    // The failed call does not wait for the host, which may itself be waiting for that call.
    upgrades
      .report(upgrade)
      .catch((error) => log.warn({ error: String(error) }, "Could not store a group's new id"));
  });
  const poller = new Poller(client, upgrades, log, timing);
  const outbound = new Outbound(client);
  return {
    listen: (listener) => poller.listen(listener),
    send: (part) => outbound.send(part),
    sendFile: (part, bytes, signal) => outbound.sendFile(part, bytes, signal),
    react: (place, messageId, emoji) => outbound.react(place, messageId, emoji),
    edit: (messageId, part) => outbound.edit(messageId, part),
    delete: (place, messageId) => outbound.delete(place, messageId),
    typing: (place) => outbound.typing(place),
    openThread: (request) => openTopic(client, request),
    renameThread: (place, title) => renameTopic(client, place, title),
    download: (attachment, maxBytes, signal) => download(client, attachment, maxBytes, signal),
    registerCommands: (commands) => registerCommands(client, commands),
    diagnose: () => diagnose(client),
  };
}
