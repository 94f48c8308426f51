import type { Channel, ChannelContext } from "@forkline/sdk";
import { WebClient } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { clientOptions } from "./client.ts";
import type { Settings } from "./config.ts";
import { diagnose } from "./diagnose.ts";
import { Directory } from "./directory.ts";
import { toDeliveryError } from "./errors.ts";
import { download } from "./files.ts";
import { catchUp, type HistoryReader } from "./history.ts";
import { Interactions } from "./interactions.ts";
import { listen } from "./listen.ts";
import { NewChats } from "./new-chats.ts";
import { directChat, edit, findSent, remove, send } from "./outbound.ts";
import { react } from "./reactions.ts";
import { resolveReference } from "./references.ts";
import { Threads } from "./threads.ts";
import { Uploads } from "./uploads.ts";

/** One Slack app in one workspace. Calls go through a client of our own, never through Bolt's. */
export function createChannel(context: ChannelContext<Settings>): Channel {
  const { settings, log } = context;
  const clientFor = (token: string): WebClient =>
    new WebClient(token, clientOptions(settings.apiRoot, log));
  const web = clientFor(settings.botToken);
  const directory = new Directory(web, settings, log);
  const account = { ...context, directory, interactions: new Interactions(directory) };
  const reader: HistoryReader = {
    web,
    directory,
    threads: new LRUCache({ max: 5000, ttl: 3_600_000 }),
  };
  const newChats = new NewChats(reader, log);
  const threads = new Threads(web);
  const uploads = new Uploads(context, web, directory);

  return {
    listen(listener) {
      newChats.forgetProgress();
      reader.listener = listener;
      return listen(account, listener);
    },
    send: (part) => mapErrors(send(web, part)),
    sendFile: (part, bytes, signal) => mapErrors(uploads.send(part, bytes, signal)),
    edit: (id, part) => mapErrors(edit(web, id, part)),
    delete: (place, id) => mapErrors(remove(web, place, id)),
    react: (place, id, emoji) => mapErrors(react(web, place, id, emoji)),
    findSent: ({ file, ...part }, since) =>
      mapErrors(file ? uploads.find({ ...part, file }, since) : findSent(web, part, since)),
    directChat: (userId) => mapErrors(directChat(web, userId)),
    chatTitle: async ({ chatId, chatType }) =>
      chatType === "channel" ? (await directory.names([chatId])).get(chatId) : undefined,
    openThread: (request) => mapErrors(threads.open(request)),
    renameThread: (place, title) => mapErrors(threads.rename(place, title)),
    resolveReference: (place, id) => mapErrors(resolveReference(web, directory, place, id)),
    catchUp: (place, after) => mapErrors(catchUp(reader, place, after)),
    catchUpNewChats: (query) => mapErrors(newChats.catchUp(query)),
    download: (file, maxBytes, signal) =>
      mapErrors(download(web, settings, file, maxBytes, signal)),
    diagnose: () => diagnose(web, clientFor(settings.appToken)),
  };
}

function mapErrors<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((error) => Promise.reject(toDeliveryError(error)));
}
