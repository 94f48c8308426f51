/** IRC has no ids for people, chats or messages, so they are made here. */
import { randomBytes } from "node:crypto";
import type { MessageId, Sender } from "@forkline/sdk";

/** Someone on the network, as the server vouches for them. */
export interface User {
  nick: string;
  ident: string;
  hostname: string;
  account?: string;
}

const ACCOUNT = "account:";

/** Nothing that passes is a list of targets, a mask, a channel or the end of a line. */
export const isNick = (name: string): boolean =>
  /^[\p{L}_[\]\\`^{|}][\p{L}\p{M}\d_[\]\\`^{|}/-]*$/u.test(name) && Buffer.byteLength(name) <= 30;

export const isChannel = (name: string): boolean =>
  /^[#&][^\s,\p{Cc}]*$/u.test(name) && Buffer.byteLength(name) <= 50;

/** Only these letters are alike on every network. */
export const lower = (name: string): string => name.replace(/[A-Z]+/g, (run) => run.toLowerCase());

/** A nick is anyone's, so it is the name and never an id. */
export function senderOf({
  nick,
  ident,
  hostname,
  account,
}: User): Required<Omit<Sender, "isBot">> {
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

/** It carries the nick, which is all that a reply needs, and so nothing has to be remembered. */
export const mintMessageId = (nick: string): MessageId =>
  `${encodeURIComponent(nick)}/${randomBytes(6).toString("hex")}`;

/** Nothing for one of the assistant's own messages. */
export function askerOf(messageId: MessageId): string | undefined {
  const [, encoded] = /^(.+)\/[\da-f]{12}$/.exec(messageId) ?? [];
  const nick = encoded && decodeURIComponent(encoded);
  return nick && isNick(nick) ? nick : undefined;
}
