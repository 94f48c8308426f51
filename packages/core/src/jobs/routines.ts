/** Jobs that the config names: routines, which run on a cron line, and webhooks. */
import { configuredPerson, splitIdentity } from "../access/identify.ts";
import { accountOf, type Core } from "../core.ts";
import type { Feature } from "../feature.ts";
import type { JobConfig } from "../ports/config.ts";
import { type Change, put, remove } from "../ports/store.ts";
import { type AccountRef, type Address, chatKey, type Person } from "../records/route.ts";
import { own } from "../threading/mode.ts";
import { routeFor } from "../threading/route.ts";
import { nextRun } from "./cron.ts";
import { startJob } from "./start.ts";

type Recipient = Address & { person: Person };

function accountNamed(core: Core, name: string): AccountRef | undefined {
  const [channel = "", accountId] = name.split("/");
  const accounts = [...core.accounts.values()].filter((account) => account.channel === channel);
  const found = accountId
    ? accounts.find((account) => account.accountId === accountId)
    : accounts[0];
  return found && { channel, accountId: found.accountId };
}

async function chatRecipient(core: Core, to: string): Promise<Recipient | undefined> {
  const [name, chatId] = splitIdentity(to);
  const account = accountNamed(core, name);
  if (!account) return undefined;
  const [known] = await core.store.find(
    "places",
    { chatKey: chatKey({ ...account, place: { chatId } }) },
    { limit: 1 },
  );
  // The chat of a person who has not written yet, or whom the config names by their own id.
  const identity = known?.person?.identity ?? `${account.channel}:${chatId}`;
  const listed = own(core.config().channels, account.channel)?.allowFrom?.includes(chatId);
  const standing =
    configuredPerson(core.config(), identity) ??
    (listed ? { id: identity, owner: false } : undefined);
  const person =
    known?.person ?? (standing && { ...standing, name: standing.id, identity, named: true });
  if (!person) {
    const place = { chatId, chatType: known?.address.place.chatType ?? "group" };
    return { ...account, place, person: { id: to, name: "Job", owner: true, named: false } };
  }
  const latest = known ? undefined : (await core.store.get("profiles", person.id))?.latestDirect;
  return latest?.channel === account.channel && latest.accountId === account.accountId
    ? latest
    : { ...account, place: { chatId, chatType: "direct" }, person: { ...person, ...standing } };
}

/** A person's name means their latest direct chat, or until they write, their first identity's. */
async function recipientOf(core: Core, to: string): Promise<Recipient | undefined> {
  const named = own(core.config().people, to);
  if (!named) return chatRecipient(core, to);
  const latest = (await core.store.get("profiles", to))?.latestDirect;
  if (latest && accountOf(core, latest)) return latest;
  const identity = named.identities.find((each) => accountNamed(core, splitIdentity(each)[0]));
  return identity === undefined ? undefined : chatRecipient(core, identity);
}

/** Nothing where `to` leads to no chat. */
export async function startConfiguredJob(
  core: Core,
  name: string,
  job: JobConfig,
  dueAt?: number,
): Promise<Change[] | undefined> {
  const recipient = await recipientOf(core, job.to);
  if (!recipient) {
    core.log.error(
      { job: name, to: job.to },
      "A job did not run: its `to` names no chat on a running channel",
    );
    return undefined;
  }
  return startJob(core, {
    ...job,
    name,
    dueAt,
    route: await routeFor(core, recipient, recipient.person),
  });
}

function scheduleRoutine(core: Core, name: string, cron: string): Change[] {
  const { timezone } = core.config();
  const at = nextRun(cron, timezone, core.clock.now());
  return at
    ? [
        put("timers", {
          id: `routine ${name}`,
          kind: "routine",
          data: { name, cron, timezone },
          at,
        }),
      ]
    : [];
}

export const routines: Feature = {
  /** A routine whose line has not changed keeps its timer, and so a run that it missed. */
  async configure(core) {
    const { routines: wanted, timezone } = core.config();
    const timers = await core.store.find("timers", { kind: "routine" });
    const kept = new Set<string>();
    const stale = timers.filter(({ data }) => {
      const fits =
        "timezone" in data &&
        own(wanted, data.name)?.cron === data.cron &&
        data.timezone === timezone;
      if (fits) kept.add(data.name);
      return !fits;
    });
    return [
      ...stale.map(({ id }) => remove("timers", id)),
      ...Object.entries(wanted).flatMap(([name, { cron }]) =>
        kept.has(name) ? [] : scheduleRoutine(core, name, cron),
      ),
    ];
  },
  timers: {
    async routine(core, { data: { name }, at }) {
      const routine = own(core.config().routines, name);
      if (!routine) return [];
      const started = await startConfiguredJob(core, name, routine, at);
      return [...(started ?? []), ...scheduleRoutine(core, name, routine.cron)];
    },
  },
};
