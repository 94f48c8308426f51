/** Who has access and by what right, and who is asking for it. */
import {
  allRights,
  allRows,
  type ChannelRules,
  type Context,
  DAY,
  localDay,
  pendingPairings,
  type Right,
  ROLE_PREFIX,
  type StoreReader,
  sectionsFor,
} from "@forkline/core";
import { matches } from "./lists.ts";
import { nameOfPerson } from "./names.ts";
import type { PairingView, PeopleView, PersonView } from "./page-views.ts";

const PAGE = 50;
/** Someone who writes only in groups leaves no profile, and is found by their tokens of these days. */
const RECENT_DAYS = 30;

type Rule = PeopleView["rules"][number];

export async function pairingViews(store: StoreReader, now: number): Promise<PairingView[]> {
  const codes = await pendingPairings(store, now);
  return codes.map(({ id, identity, name, expiresAt }) => ({
    code: id,
    identity,
    name,
    expiresAt,
  }));
}

function policyRule(policy: string | undefined, key: string, where: string): Rule[] {
  if (policy === "open") return [{ key, text: `Anyone is answered in ${where}.`, isOpen: true }];
  return policy === "disabled" ? [{ key, text: `Nobody is answered in ${where}.` }] : [];
}

function rulesOfSection(path: string, rules: ChannelRules): Rule[] {
  const roles = rules.allowFrom?.filter((entry) => entry.startsWith(ROLE_PREFIX)) ?? [];
  return [
    ...policyRule(rules.dmPolicy, `${path}.dmPolicy`, "direct chats"),
    ...policyRule(rules.groupPolicy, `${path}.groupPolicy`, "groups"),
    ...roles.map((role) => ({ key: `${path}.allowFrom`, text: `Anyone with ${role} is let in.` })),
    ...Object.entries(rules.chats ?? {}).flatMap(([id, { groupPolicy, allowFrom }]) => [
      ...policyRule(groupPolicy, `${path}.chats.${id}.groupPolicy`, "that chat"),
      ...(allowFrom
        ? [
            {
              key: `${path}.chats.${id}.allowFrom`,
              text: `That chat answers only: ${allowFrom.join(", ") || "nobody"}.`,
            },
          ]
        : []),
    ]),
  ];
}

function accessRules(ctx: Context): Rule[] {
  const rules = [...ctx.accounts.values()].flatMap(({ channel, accountId, plugin }) => [
    ...(plugin.trusted
      ? [{ key: `channels.${channel}`, text: `Whoever can open ${channel} is an owner.` }]
      : []),
    ...sectionsFor(ctx.config(), channel, accountId).flatMap((section) =>
      rulesOfSection(section.path, section.rules),
    ),
  ]);
  return [...new Map(rules.map((rule) => [rule.key + rule.text, rule])).values()];
}

/** The ids of those who have left something behind. An erased person's rows hold no name. */
async function* writerIds(ctx: Context): AsyncGenerator<string> {
  for await (const { id, latestDirect } of allRows(ctx, "profiles")) {
    if (latestDirect) yield id;
  }
  const firstDay = localDay(ctx.now() - RECENT_DAYS * DAY, ctx.config().timezone);
  for await (const { day, personId, name } of allRows(ctx, "usage")) {
    if (day < firstDay) return;
    if (name) yield personId;
  }
}

async function personView(ctx: Context, id: string, granted: Right[]): Promise<PersonView> {
  const [channel = ""] = id.split(":");
  const isTrusted =
    id.includes(":") &&
    [...ctx.accounts.values()].some(
      (account) => account.channel === channel && account.plugin.trusted,
    );
  const trust: Right = { kind: "config", identity: id, personId: id, key: `channels.${channel}` };
  const { people } = ctx.config();
  const listedAs = (await ctx.store.get("profiles", id))?.name ?? "";
  return {
    id,
    label: Object.hasOwn(people, listedAs) ? listedAs : id,
    name: await nameOfPerson(ctx, id),
    owner: isTrusted || people[listedAs]?.owner === true,
    rights: isTrusted ? [trust, ...granted] : granted,
  };
}

/** Owners come first, and those with no right last. */
const rankOf = ({ owner, rights }: PersonView): number =>
  owner ? 0 : rights.some(({ kind }) => kind !== "lapsed") ? 1 : 2;

export async function peopleView(
  ctx: Context,
  search: string,
  offset: number,
): Promise<PeopleView> {
  const rightsById = new Map<string, Right[]>();
  for await (const id of writerIds(ctx)) rightsById.set(id, []);
  for (const right of await allRights(ctx)) {
    rightsById.set(right.personId, [...(rightsById.get(right.personId) ?? []), right]);
  }
  const people: PersonView[] = [];
  for (const [id, rights] of rightsById) {
    const person = await personView(ctx, id, rights);
    if (matches(search, [id, person.name, ...rights.map(({ identity }) => identity)]))
      people.push(person);
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  people.sort((a, b) => rankOf(a) - rankOf(b) || compare(a.name, b.name) || compare(a.id, b.id));
  const [end, total] = [offset + PAGE, people.length];
  return {
    people: people.slice(offset, end),
    total,
    nextOffset: end < total ? end : undefined,
    rules: accessRules(ctx),
  };
}
