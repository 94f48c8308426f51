import type { Channel, ChannelContext } from "@forkline/sdk";
import { WebClient } from "@slack/web-api";
import { Cache } from "./cache.ts";
import { clientOptions } from "./client.ts";
import type { Settings } from "./config.ts";
import { diagnose } from "./diagnose.ts";
import { Directory } from "./directory.ts";
import { toDeliveryError } from "./errors.ts";
import { download } from "./files.ts";
import { catchUp, type Reader } from "./history.ts";
import { Interactions } from "./interactions.ts";
import { listen } from "./listen.ts";
import { directChat, edit, findSent, openThread, remove, renameThread, send } from "./outbound.ts";
import { resolveReference } from "./references.ts";

/** One Slack app in one workspace. Calls go through a client of our own, never through Bolt's. */
export function createChannel(context: ChannelContext<Settings>): Channel {
  const { settings, log } = context;
  const clientFor = (token: string): WebClient =>
    new WebClient(token, clientOptions(settings.apiRoot, log));
  const web = clientFor(settings.botToken);
  const directory = new Directory(web, settings, log);
  const account = { ...context, directory, interactions: new Interactions(directory) };
  const reader: Reader = { web, directory, threads: new Cache() };

  return {
    listen: (listener) => listen(account, listener),
    send: (part) => attempt(send(web, part)),
    edit: (id, part) => attempt(edit(web, id, part)),
    delete: (place, id) => attempt(remove(web, place, id)),
    findSent: (part, since) => attempt(findSent(web, part, since)),
    directChat: (userId) => attempt(directChat(web, userId)),
    openThread: (request) => attempt(openThread(web, request)),
    renameThread: (place, title) => attempt(renameThread(web, place, title)),
    resolveReference: (place, id) => attempt(resolveReference(web, directory, place, id)),
    catchUp: (place, after) => attempt(catchUp(reader, place, after)),
    download: (file, maxBytes, signal) => attempt(download(web, settings, file, maxBytes, signal)),
    diagnose: () => diagnose(web, clientFor(settings.appToken)),
  };
}

function attempt<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((error) => Promise.reject(toDeliveryError(error)));
}
