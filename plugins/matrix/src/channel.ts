import { type Channel, type ChannelContext, memoryStorage, SetupError } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { Api } from "./api.ts";
import type { Settings } from "./config.ts";
import { diagnose } from "./diagnose.ts";
import { Directory } from "./directory.ts";
import { Keys } from "./encryption/keys.ts";
import { download, sendFile } from "./files.ts";
import { findSent, resolveReference } from "./history.ts";
import { listen } from "./listen.ts";
import { directChatOpener, threadOpener } from "./openers.ts";
import { edit, redact, send } from "./outbound.ts";
import { react } from "./reactions.ts";
import { Typing } from "./typing.ts";

export function openChannel(context: ChannelContext<Settings>): Channel {
  const { settings, log, storage = memoryStorage() } = context;
  if (!/^[!-~]+$/.test(settings.accessToken)) {
    throw new SetupError("accessToken has a space or a special character. Copy only the token.");
  }
  const api = new Api(settings);
  const directory = new Directory(api);
  const account: Account = { settings, log, storage, api, directory, keys: new Keys() };
  const typing = new Typing(account);
  return {
    listen: (listener) => listen(account, listener),
    send: (part) => send(account, part).finally(() => typing.hide(part.place)),
    sendFile: (part, bytes, signal) =>
      sendFile(account, part, bytes, signal).finally(() => typing.hide(part.place)),
    edit: (id, part) =>
      edit(account, id, part).finally(() => part.preview || typing.hide(part.place)),
    delete: (place, id) => redact(account, place, id),
    react: (place, id, emoji) => react(account, place, id, emoji).finally(() => typing.hide(place)),
    typing: (place) => typing.show(place),
    resolveReference: (place, id) => resolveReference(account, place, id),
    directChat: directChatOpener(account),
    openThread: threadOpener(account),
    findSent: (part, since) => findSent(account, part, since),
    download: (file, maxBytes, signal) => download(account, file, maxBytes, signal),
    diagnose: () => diagnose(account),
  };
}
