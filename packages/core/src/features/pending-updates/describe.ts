/** Words pending updates for the model, in bounded space however many have piled up. */
import type { PendingUpdate } from "../../records/conversations.ts";
import { formatCount, quoted, shorten } from "../../support/strings.ts";
import { formatDuration } from "../../support/time.ts";

/** The characters that updates may take ahead of one prompt: about 10,000 tokens. */
const ROOM = 40_000;
const LONGEST_UPDATE = 12_000;
const MOST_SOURCES_COUNTED = 20;

function describe({ fromTitle, at, text, isMessage, file }: PendingUpdate, now: number): string {
  if (isMessage) {
    const withFile = file ? `, with the file “${file.name}”` : "";
    return `You passed on a message from ${fromTitle} here, ${formatDuration(now - at)} ago${withFile}:\n${quoted(shorten(text, LONGEST_UPDATE))}`;
  }
  return `Update from the fork "${fromTitle}", ${formatDuration(now - at)} ago:\n${shorten(text, LONGEST_UPDATE)}`;
}

function countBySource(updates: PendingUpdate[]): string {
  const counts = new Map<string, number>();
  for (const { fromTitle } of updates) counts.set(fromTitle, (counts.get(fromTitle) ?? 0) + 1);
  const sources = [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_SOURCES_COUNTED)
    .map(([title, count]) => `${formatCount(count)} from "${title}"`);
  return `Older updates that are left out for room: ${formatCount(updates.length)} (${sources.join(", ")}). What jobs and forks said can be found with search_history.`;
}

/**
 * Shows the updates that fit, oldest first, and counts the rest. Each source's newest update is
 * chosen first, so that a frequent routine does not crowd out a single report.
 */
export function describeUpdates(updates: PendingUpdate[], now: number): string[] {
  const newestOfSource = new Map(updates.map((update) => [update.fromTitle, update]));
  const isNewestOfSource = (update: PendingUpdate): number =>
    Number(newestOfSource.get(update.fromTitle) === update);
  const byWorth = updates.toReversed().sort((a, b) => isNewestOfSource(b) - isNewestOfSource(a));
  const shown = new Set<PendingUpdate>();
  let room = ROOM;
  for (const update of byWorth) {
    const { length } = describe(update, now);
    if (length > room) continue;
    room -= length;
    shown.add(update);
  }
  const leftOut = updates.filter((update) => !shown.has(update));
  return [
    ...(leftOut.length > 0 ? [countBySource(leftOut)] : []),
    ...updates.filter((update) => shown.has(update)).map((update) => describe(update, now)),
  ];
}
