import type { Channel, ChannelContext } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { Api } from "./api.ts";
import type { Settings } from "./config.ts";
import { diagnose } from "./diagnose.ts";
import { Directory } from "./directory.ts";
import { download } from "./files.ts";
import { catchUp, findSent } from "./history.ts";
import { registerCommands } from "./interactions.ts";
import { listen } from "./listen.ts";
import { directChat, edit, remove, send, typing } from "./outbound.ts";
import { Recent } from "./recent.ts";
import { resolveReference } from "./references.ts";
import { openThread, renameThread } from "./threads.ts";

export function openChannel({
  settings,
  log,
}: ChannelContext<Settings>): Required<Omit<Channel, "serve" | "catchUpNewChats">> {
  const api = new Api(settings);
  const directory = new Directory(api);
  const account: Account = { settings, log, api, directory, sentKeys: new Recent(500) };
  return {
    listen: (listener) => listen(account, listener),
    send: (part) => send(account, part),
    edit: (id, part) => edit(account, id, part),
    delete: (place, id) => remove(account, place, id),
    typing: (place) => typing(account, place),
    resolveReference: (place, id) => resolveReference(account, place, id),
    directChat: (userId) => directChat(account, userId),
    openThread: (request) => openThread(account, request),
    renameThread: (place, title) => renameThread(account, place, title),
    findSent: (part, since) => findSent(account, part, since),
    download: (file, maxBytes, signal) => download(account, file, maxBytes, signal),
    catchUp: (place, after) => catchUp(account, place, after),
    registerCommands: (commands) => registerCommands(account, commands),
    diagnose: () => diagnose(account),
  };
}
