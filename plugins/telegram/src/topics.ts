import type { Place, ThreadId, ThreadRequest } from "@forkline/sdk";
import type { Client } from "./client.ts";
import { hasStatus, ignoreIf } from "./errors.ts";
import { topicOf } from "./threading.ts";

const NAME_LENGTH = 128;

/** Opens a topic, or returns undefined if the chat has none or the bot may not manage them. */
export async function openTopic(
  client: Client,
  { place, title }: ThreadRequest,
): Promise<ThreadId | undefined> {
  try {
    if (!(await hasTopics(client, place))) return undefined;
    const topic = await client.call((api) => api.createForumTopic(place.chatId, nameFor(title)));
    return String(topic.message_thread_id);
  } catch (error) {
    if (hasStatus(error, 400, 403)) return undefined;
    throw error;
  }
}

export async function renameTopic(client: Client, place: Place, title: string): Promise<void> {
  const topic = topicOf(place);
  if (!topic) return;
  await client
    .call((api) => api.editForumTopic(place.chatId, topic, { name: nameFor(title) }))
    .catch(ignoreIf(/TOPIC_NOT_MODIFIED/));
}

/** Asked each time, since topics can be switched on while the gateway runs. */
function hasTopics(client: Client, place: Place): Promise<boolean | undefined> {
  return client.call(async (api) =>
    place.chatType === "direct"
      ? (await api.getMe()).has_topics_enabled
      : (await api.getChat(place.chatId)).is_forum,
  );
}

function nameFor(title: string): string {
  const name = title.replace(/\s+/g, " ").trim().slice(0, NAME_LENGTH);
  return name.replace(/\p{Surrogate}/gu, "") || "Untitled";
}
