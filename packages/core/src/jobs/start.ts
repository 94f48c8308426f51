import { forkOf, newConversation } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import type { Material } from "../feature.ts";
import { type Change, insert } from "../ports/store.ts";
import type { JobDetails } from "../records/history.ts";
import type { Route } from "../records/route.ts";
import { seatAt } from "../routing/seat.ts";
import { newId } from "../support/ids.ts";
import { localStamp, MINUTE } from "../support/time.ts";
import { oneLine } from "../support/words.ts";

export interface Job {
  name: string;
  prompt: string;
  /** Where it speaks, for all of its life. */
  route: Route;
  /** Starts with no history. */
  isolated?: boolean;
  quiet?: boolean;
  /** See `JobDetails`. */
  requested?: boolean;
  /** When it should have started. */
  dueAt?: number;
  material?: Material;
  /** It is asked for in the thread under another job's message. */
  underFork?: boolean;
}

export const lateMark = (core: Core, missedAt: number): string =>
  `This is late: it was due ${localStamp(missedAt, core.config().timezone)}.`;

/** The changes that start a background fork of the place's home. */
export async function startJob(core: Core, job: Job): Promise<Change[]> {
  const { prompt, quiet = false, requested = false, dueAt, material } = job;
  const route = { ...job.route, replyToId: undefined };
  const at = core.clock.now();
  const missedAt = dueAt !== undefined && at - dueAt > MINUTE ? dueAt : undefined;
  const title = oneLine(job.name, 50);
  const { home, changes } = await seatAt(core, route, { underFork: job.underFork });
  const details: JobDetails = {
    parentId: home.id,
    quiet,
    requested,
    missedAt,
    pinged: [],
    reported: false,
  };
  const settings = { kind: "background", state: "running", title, job: details } as const;
  const fork = job.isolated
    ? newConversation(core, home.scope, settings)
    : forkOf(core, home, settings);

  const delivery = quiet
    ? "The person sees nothing unless you call ping_user, so ping only if it matters."
    : "The person sees only your final text, or instead of that, what you send with ping_user.";
  const notes = [`You are now running the background job "${title}". ${delivery}`];
  if (missedAt) notes.push(lateMark(core, missedAt));
  const input = {
    id: newId(),
    conversationId: fork.id,
    route,
    at,
    from: fork.id,
    text: prompt,
    quote: material?.quote,
    notes: [...notes, ...(material?.notes ?? [])],
    files: material?.files ?? [],
  };
  return [
    ...changes,
    ...(material?.changes ?? []),
    insert("conversations", fork),
    insert("queue", { kind: "message", ...input }),
  ];
}
