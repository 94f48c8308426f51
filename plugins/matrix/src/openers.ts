/** Opens threads and direct chats. Both are safe to ask for twice. */
import { randomUUID } from "node:crypto";
import { DeliveryError, type Place, type ThreadId, type ThreadRequest } from "@forkline/sdk";
import { LRUCache } from "lru-cache";
import type { Account } from "./account.ts";
import { USER_ID } from "./config.ts";
import { ignoreRefusal } from "./errors.ts";
import { roomToWriteIn, sendEvent } from "./outbound.ts";

const ENCRYPTION_STATE = {
  type: "m.room.encryption",
  content: { algorithm: "m.megolm.v1.aes-sha2" },
};

export function threadOpener(account: Account): (request: ThreadRequest) => Promise<ThreadId> {
  /** The transaction ids of titles whose sending failed, and that may have arrived. */
  const uncertain = new LRUCache<string, string>({ max: 100 });
  return async ({ place, title, under }) => {
    // A thread exists as soon as a message names its root.
    if (under) return String(under);
    const request = `${place.chatId} ${title}`;
    const transaction = uncertain.get(request) ?? randomUUID();
    uncertain.delete(request);
    const root = { msgtype: "m.notice", body: title };
    try {
      return String(
        await sendEvent(account, await roomToWriteIn(account, place), transaction, root),
      );
    } catch (error) {
      uncertain.set(request, transaction);
      throw error;
    }
  };
}

async function findOrCreateDirectRoom(account: Account, userId: string): Promise<string> {
  const { api, directory, keys } = account;
  if (!USER_ID.test(userId)) {
    throw new DeliveryError("forbidden", `${userId} is not a user id, such as @sam:example.org.`);
  }
  for (const roomId of (await directory.directRooms()).get(userId)?.toReversed() ?? []) {
    const room = await directory.room(roomId).catch(ignoreRefusal);
    if (room?.isDirect && room.members.size === 2) return roomId;
  }
  const { room_id } = await api.post<{ room_id: string }>("/createRoom", {
    preset: "trusted_private_chat",
    is_direct: true,
    invite: [userId],
    initial_state: (await keys.canEncryptFor(userId)) ? [ENCRYPTION_STATE] : [],
  });
  await directory.addDirectRoom(userId, room_id);
  return room_id;
}

export function directChatOpener(account: Account): (userId: string) => Promise<Place> {
  /** Two jobs that are due at once must not make two rooms. */
  const running = new Map<string, Promise<string>>();
  return async (userId) => {
    const found =
      running.get(userId) ??
      findOrCreateDirectRoom(account, userId).finally(() => running.delete(userId));
    running.set(userId, found);
    return { chatId: await found, chatType: "direct" };
  };
}
