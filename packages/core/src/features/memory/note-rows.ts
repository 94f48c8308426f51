/** Where notes are stored: a person's on their profile and a group's on its place, apart for each assistant. */
import { DEFAULT_ASSISTANT } from "../../access/assistants.ts";
import { rememberPlace } from "../../channels/places.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { expectRow, put } from "../../ports/changes.ts";
import type { Profile } from "../../records/people.ts";
import { outsideThread, type PersonAt, placeKey } from "../../records/route.ts";
import { ownValue } from "../../support/objects.ts";

declare module "../../records/people.ts" {
  interface Profile {
    /** The default assistant's notes. */
    notes?: string[];
    /** The other assistants' notes, by their ids. */
    assistantNotes?: Record<string, string[]>;
  }
}

export interface StoredNotes {
  /** Undefined if there never were any. */
  notes: string[] | undefined;
  /** The changes fail with a `Conflict` if the notes have changed since they were read. */
  replace(notes: string[]): Change[];
}

async function personNotes(
  { store }: Context,
  { person, assistant }: PersonAt,
): Promise<StoredNotes> {
  const { id } = person;
  const { notes: standard, assistantNotes } = (await store.get("profiles", id)) ?? {};
  return {
    notes: assistant === undefined ? standard : ownValue(assistantNotes, assistant),
    replace: (notes) =>
      assistant === undefined
        ? [expectRow("profiles", id, { notes: standard }), put("profiles", { id, notes })]
        : [
            expectRow("profiles", id, { assistantNotes }),
            put("profiles", { id, assistantNotes: { ...assistantNotes, [assistant]: notes } }),
          ],
  };
}

/** A group's threads share its notes. A private thread has its own, as it has its own history. */
async function groupNotes(ctx: Context, route: PersonAt): Promise<StoredNotes> {
  const at = route.place.isPrivate ? route : outsideThread(route);
  const { assistant = DEFAULT_ASSISTANT } = route;
  const before = (await ctx.store.get("places", placeKey(at)))?.notes;
  return {
    notes: ownValue(before, assistant),
    replace: (notes) => [
      expectRow("places", placeKey(at), { notes: before }),
      rememberPlace(ctx, at, { notes: { ...before, [assistant]: notes } }),
    ],
  };
}

export const notesAt = (ctx: Context, at: PersonAt): Promise<StoredNotes> =>
  at.place.chatType === "direct" ? personNotes(ctx, at) : groupNotes(ctx, at);

export function joinNotes(kept: Profile, merged: Profile): Partial<Profile> {
  const notes = [...(kept.notes ?? []), ...(merged.notes ?? [])];
  const assistantNotes = { ...kept.assistantNotes };
  for (const [id, more] of Object.entries(merged.assistantNotes ?? {})) {
    assistantNotes[id] = [...(ownValue(assistantNotes, id) ?? []), ...more];
  }
  return {
    ...(notes.length > 0 && { notes }),
    ...(Object.keys(assistantNotes).length > 0 && { assistantNotes }),
  };
}
