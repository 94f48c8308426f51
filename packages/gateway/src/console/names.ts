/** What the console calls people and places. An id is shown only where no name is known. */
import { type Address, accountKey, type Context, chatKey, placeKey } from "@forkline/core";

type Reads = Pick<Context, "store">;

/** The name under `people`, or else the latest display name. */
export async function nameOfPerson({ store }: Reads, id: string): Promise<string> {
  const profile = await store.get("profiles", id);
  const known =
    profile?.name ?? profile?.latestDirect?.person.name ?? (await store.get("grants", id))?.name;
  if (known) return known;
  const [day] = await store.find("usage", { personId: id }, { newestFirst: true, limit: 1 });
  return day?.name ?? id;
}

/** A group's title, or whose direct chat it is. `writer` names a direct chat that is not stored. */
export async function nameOfChat({ store }: Reads, at: Address, writer?: string): Promise<string> {
  const { chatId, chatType } = at.place;
  const chat = await store.get("places", chatKey(at));
  const known = at.place.threadId ? await store.get("places", placeKey(at)) : undefined;
  if (chatType !== "direct") return chat?.chatTitle ?? known?.chatTitle ?? `${chatType} ${chatId}`;
  const person = chat?.person ?? known?.person;
  const name = person ? await nameOfPerson({ store }, person.id) : writer;
  return name ? `direct chat with ${name}` : `direct chat ${chatId}`;
}

/** Such as "a thread in Kitchen on slack/default". */
export async function nameOfPlace(ctx: Reads, at: Address, writer?: string): Promise<string> {
  const chat = await nameOfChat(ctx, at, writer);
  return `${at.place.threadId ? "a thread in " : ""}${chat} on ${accountKey(at)}`;
}
