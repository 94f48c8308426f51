/** IRC has no ids for people, chats or messages, so they are made here. */
import { randomBytes } from "node:crypto";
import type { MessageId, Sender } from "@forkline/sdk";

/** Someone on the network, as the server reports them. */
export interface User {
  nick: string;
  ident: string;
  hostname: string;
  account?: string;
}

const ACCOUNT = "account:";

/** Also rules out a list of targets, a mask, a channel and a line break. */
export const isNick = (name: string): boolean =>
  /^[\p{L}_[\]\\`^{|}][\p{L}\p{M}\d_[\]\\`^{|}/-]*$/u.test(name) && Buffer.byteLength(name) <= 30;

export const isChannel = (name: string): boolean =>
  /^[#&][^\s,\p{Cc}]*$/u.test(name) && Buffer.byteLength(name) <= 50;

/** Folds only A to Z, because networks differ on the case of other characters. */
export const lower = (name: string): string => name.replace(/[A-Z]+/g, (run) => run.toLowerCase());

/** Anyone can take a nick, so a nick is a display name and never an id. */
export function senderOf({
  nick,
  ident,
  hostname,
  account,
}: User): Required<Pick<Sender, "id" | "aliases" | "name">> {
  const host = lower(hostname);
  const address = `${ident}@${host}`;
  const masks = [`*!${address}`, `*!*@${host}`];
  return account
    ? { id: ACCOUNT + lower(account), aliases: [address, ...masks], name: nick }
    : { id: address, aliases: masks, name: nick };
}

export function hasIdentity(user: User, identity: string): boolean {
  const { id, aliases } = senderOf(user);
  return id === identity || aliases.includes(identity);
}

/** The identity says whose chat it is. The nick says where to look first, also after a restart. */
export const directChatId = (user: User): string => `${lower(user.nick)}!${senderOf(user).id}`;

/** A job's target may be a bare identity. Its account or user name is then the likeliest nick. */
export function parseDirectChat(chatId: string): { nick: string; identity: string } | undefined {
  const [, nick, identity] = /^([^!*]+)!(.+)$/.exec(chatId) ?? [];
  if (nick && identity) return { nick, identity };
  const [, name] = /^account:(.+)$/.exec(chatId) ?? /^(?:\*!)?~?(.+)@/.exec(chatId) ?? [];
  return name ? { nick: name, identity: chatId } : undefined;
}

/** The id holds the author's nick, so a reply can address them with no stored state. */
export const createMessageId = (nick: string): MessageId =>
  `${encodeURIComponent(nick)}/${randomBytes(6).toString("hex")}`;

/** The nick in a message id. Returns undefined for one of the assistant's own messages. */
export function authorNickOf(messageId: MessageId): string | undefined {
  const [, encoded] = /^(.+)\/[\da-f]{12}$/.exec(messageId) ?? [];
  const nick = encoded && decodeURIComponent(encoded);
  return nick && isNick(nick) ? nick : undefined;
}
