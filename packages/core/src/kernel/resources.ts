/** The names of what is worked on under a lease. */
import { type AccountRef, accountKey } from "../records/route.ts";

export const accountResource = (account: AccountRef): string => `account ${accountKey(account)}`;

export const conversationResource = (id: string): string => `conversation ${id}`;
