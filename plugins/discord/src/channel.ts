import type { Channel, ChannelContext } from "@forkline/sdk";
import { LRUCache } from "lru-cache";
import type { Account } from "./account.ts";
import { Api } from "./api.ts";
import { registerCommands } from "./commands.ts";
import type { Settings } from "./config.ts";
import { diagnose } from "./diagnose.ts";
import { Directory } from "./directory.ts";
import { download } from "./files.ts";
import { catchUp, findSent } from "./history.ts";
import { listen } from "./listen.ts";
import { catchUpNewChats } from "./new-chats.ts";
import { directChat, edit, remove, send, typing } from "./outbound.ts";
import { react } from "./reactions.ts";
import { resolveReference } from "./references.ts";
import { rolesOf } from "./roles.ts";
import { renameThread, ThreadOpener } from "./threads.ts";
import { sendFile } from "./uploads.ts";

export function openChannel({ settings, log }: ChannelContext<Settings>): Channel {
  const api = new Api(settings);
  const directory = new Directory(api);
  const account: Account = {
    settings,
    log,
    api,
    directory,
    sentKeys: new LRUCache({ max: 500 }),
    directChatIds: new LRUCache({ max: 500 }),
    recentRoles: new LRUCache({ max: 500, ttl: 2000 }),
    menuCommands: new Map(),
  };
  const threadOpener = new ThreadOpener(account);
  return {
    listen: (listener) => listen(account, listener),
    send: (part) => send(account, part),
    sendFile: (part, bytes, signal) => sendFile(account, part, bytes, signal),
    edit: (id, part) => edit(account, id, part),
    delete: (place, id) => remove(account, place, id),
    react: (place, id, emoji) => react(account, place, id, emoji),
    typing: (place) => typing(account, place),
    resolveReference: (place, id) => resolveReference(account, place, id),
    directChat: (userId) => directChat(account, userId),
    rolesOf: (place, userId) => rolesOf(account, place, userId),
    openThread: (request) => threadOpener.open(request),
    renameThread: (place, title) => renameThread(account, place, title),
    findSent: (part, since) => findSent(account, part, since),
    download: (file, maxBytes, signal) => download(account, file, maxBytes, signal),
    catchUp: (place, after) => catchUp(account, place, after),
    catchUpNewChats: (query) => catchUpNewChats(account, query),
    registerCommands: (commands) => registerCommands(account, commands),
    diagnose: () => diagnose(account),
  };
}
