/** Each probe makes one call to the command or to HTTP, on the data of the in-flight fixture. */
import { once } from "node:events";
import { chmodSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WebSocket } from "ws";
import { startWebchat } from "../../../plugins/webchat/test/driver.ts";
import { Chat } from "../../support/chat.ts";
import { HOOK_SECRET, jsonLines, TIMES, TOKEN, USERS } from "./household.ts";
import { type Restored, restore } from "./restore.ts";
import { type Shape, shapeOf } from "./shape.ts";

export interface Answer {
  /** The exit status, or the HTTP status and content type. */
  status: string;
  shape: Shape;
}

export type Site = Restored & { url: string };
type Probe = (site: Site) => Promise<Answer>;
type Late<T> = T | ((site: Site) => T | Promise<T>);

const resolve = async <T extends string | string[]>(value: Late<T>, site: Site): Promise<T> =>
  typeof value === "function" ? value(site) : value;

/** Starts a gateway on the fixture, and waits for the work that it takes up by itself. */
export async function openSite(): Promise<Site> {
  const data = await restore("format-1", TIMES.soonAfter);
  const { dir } = data.world;
  cpSync(new URL("../0.1.0/mychat", import.meta.url), join(dir, "mychat"), { recursive: true });
  writeFileSync(join(dir, "wrong.yaml"), "channels: { telegram: { replyToMode: sometimes } }\n");
  writeFileSync(join(dir, "openclaw.json"), '{ channels: { telegram: { botToken: "1:a" } } }');
  // `doctor` reports an open config as a problem, so one of its findings has a fix.
  chmodSync(data.world.configFile, 0o644);
  const url = await data.start();
  for (const user of [USERS.unhandled, USERS.answerCut]) await data.direct(user).settle();
  await data.direct(USERS.jobRunning).next("Which train?");
  return { ...data, url };
}

const command =
  (args: Late<string[]>, parse: (text: string) => unknown = JSON.parse): Probe =>
  async (site) => {
    const { status, stdout } = await site.cli(...(await resolve(args, site)));
    return { status: `exit ${status}`, shape: shapeOf(parse(stdout)) };
  };

const json = (line: string): Probe => command([...line.split(" "), "--json"]);

/** Gives each metric's type under its name, and `number` under each name with its label names. */
function metricsShape(text: string): Shape {
  const types = [...text.matchAll(/^# TYPE (forkline_\w+|process_\w+) (\w+)/gm)];
  const samples = [...text.matchAll(/^(forkline_\w+)\{(.*)\} /gm)];
  return Object.fromEntries([
    // Node's own metrics vary with the system, so one of them stands for all.
    ...types
      .filter(([, name = ""]) => /^forkline_|^process_cpu_seconds_total$/.test(name))
      .map(([, name, type]) => [name, type]),
    ...samples.flatMap(([, name, labels = ""]) =>
      labels.split(",").map((label) => [`${name}{${label}}`, "number"]),
    ),
  ]);
}

const http =
  (path: Late<string>, init?: RequestInit, shape?: (text: string) => Shape): Probe =>
  async (site) => {
    const response = await site.request(await resolve(path, site), init);
    const [type = ""] = (response.headers.get("content-type") ?? "").split(";");
    const text = await response.text();
    return {
      status: `${response.status} ${type}`.trim(),
      shape: shape?.(text) ?? (type === "application/json" ? shapeOf(JSON.parse(text)) : {}),
    };
  };

const POST = { method: "POST" };
const read = async <T>(site: Site, path: string): Promise<T> =>
  (await site.request(path)).json() as Promise<T>;
const idOf = ({ recording }: Site, title: string): string =>
  recording.conversations.find((each) => each.title === title)?.id ?? "";
/** A conversation whose export has an entry of this kind. */
const idWith = ({ recording }: Site, kind: string): string =>
  Object.entries(recording.exports).find(([, lines]) =>
    lines.some((line) => "kind" in line && line.kind === kind),
  )?.[0] ?? "";
const newCode = async (site: Site, user: number): Promise<string> =>
  (await site.direct(user).ask("Hello", "pairing code")).text.slice(-8);

/** The first line, then the entries by kind. */
function parseExport(text: string): object {
  const [first, ...entries] = jsonLines(text) as { kind: string }[];
  const kinds = entries.map(({ kind }) => [kind, entries.filter((each) => each.kind === kind)]);
  return { ...first, ...Object.fromEntries(kinds) };
}

const webchatFrames: Probe = async (site) => {
  const web = await startWebchat();
  try {
    await web.connect(site.url, TOKEN);
    await new Chat("webchat", web, web.direct("owner"), "owner").ask("Frames, please");
    const frames = ["commands", "stored", "message"].map((type) => [
      type,
      web.frames.findLast((frame) => frame.type === type),
    ]);
    return { status: "101", shape: shapeOf(Object.fromEntries(frames)) };
  } finally {
    await web.close();
  }
};

const eventFrames: Probe = async (site) => {
  const protocols = ["forkline", `token.${Buffer.from(TOKEN).toString("hex")}`];
  const socket = new WebSocket(`${site.url}/api/events`, protocols);
  try {
    await once(socket, "open");
    const frame = once(socket, "message");
    await site.direct(USERS.compacted).ask("A change");
    return { status: "101", shape: shapeOf(JSON.parse(String((await frame)[0]))) };
  } finally {
    socket.terminate();
  }
};

/** They run in this order on one gateway, so those that change something come last. */
export const PROBES: Record<string, Probe> = {
  "check --json": json("check"),
  "check --json, for a wrong config": json("check --config wrong.yaml"),
  "doctor --json": json("doctor"),
  "explain --json": json("explain telegram --account default --chat-type direct --chat 1001"),
  "pair list --json": json("pair list"),
  "conversations --json": json("conversations"),
  export: command((site) => ["export", idOf(site, "Trip (Branch)")], parseExport),
  "export --json": command((site) => ["export", idWith(site, "marker"), "--json"], parseExport),
  "export --format jsonl": command(
    (site) => ["export", idWith(site, "compaction"), "--format", "jsonl"],
    parseExport,
  ),
  "backup --json": json("backup copy.db"),
  "import openclaw --json": json("import openclaw openclaw.json"),
  "plugin test --json, for a file that is no driver": json(
    "plugin test mychat --driver module.mjs --timeout 30000",
  ),

  "GET /": http("/"),
  "GET /app.js": http("/app.js"),
  "GET /app.css": http("/app.css"),
  "GET /icon.svg": http("/icon.svg"),
  "GET /healthz": http("/healthz", { headers: {} }),
  "GET /metrics": http("/metrics", {}, metricsShape),
  "GET /api/session": http("/api/session"),
  "GET /api/session, with no token": http("/api/session", { headers: {} }),
  "GET /api/accounts": http("/api/accounts"),
  "GET /api/jobs": http("/api/jobs"),
  "GET /api/pairings": http("/api/pairings"),
  "GET /api/failures": http("/api/failures"),
  "GET /api/usage": http("/api/usage"),
  "GET /api/arrivals": http("/api/arrivals"),
  "GET /api/arrivals?before": http(async (site) => {
    const { arrivals } = await read<{ arrivals: { id: string }[] }>(site, "/api/arrivals");
    return `/api/arrivals?before=${encodeURIComponent(arrivals[20]?.id ?? "")}`;
  }),
  "GET /api/conversations/:id": http((site) => `/api/conversations/${idOf(site, "Trip (Branch)")}`),
  "GET /api/conversations/:id, after a split": http(
    (site) => `/api/conversations/${idWith(site, "marker")}`,
  ),
  "GET /api/conversations/:id, for an unknown id": http("/api/conversations/unknown"),
  "GET /api/chat/messages": http("/api/chat/messages"),
  "GET /api/chat/tree": http("/api/chat/tree?pages=2"),
  "GET /api/chat/tree, for a wrong number of pages": http("/api/chat/tree?pages=0"),

  "WebSocket /api/events": eventFrames,
  "WebSocket /channels/webchat/default": webchatFrames,
  "POST /api/chat/entries/:id/branch": http(async (site) => {
    const path = `/api/conversations/${idOf(site, "Home")}`;
    const { entries } = await read<{ entries: { id: string }[] }>(site, path);
    return `/api/chat/entries/${entries[1]?.id}/branch`;
  }, POST),
  "POST /api/failures/:id/retry": http(async (site) => {
    const [failure] = await read<{ id: string }[]>(site, "/api/failures");
    return `/api/failures/${encodeURIComponent(failure?.id ?? "")}/retry`;
  }, POST),
  "POST /api/pairings/:code/approve": http(
    async (site) => `/api/pairings/${await newCode(site, 30)}/approve`,
    POST,
  ),
  "POST /api/pairings/:code/approve, for an unknown code": http("/api/pairings/NO/approve", POST),
  "POST /hooks/:name": http("/hooks/deploy", {
    ...POST,
    headers: { authorization: `Bearer ${HOOK_SECRET}` },
    body: "It failed",
  }),
  "POST /hooks/:name, with no secret": http("/hooks/deploy", { ...POST, headers: {} }),
  "pair approve --json": command(async (site) => [
    ...["pair", "approve", "--json"],
    await newCode(site, 31),
  ]),
  "pair revoke --json": json("pair revoke telegram:1012"),
};

export async function markdownExport(site: Site): Promise<string> {
  return (await site.cli("export", idOf(site, "Trip (Branch)"), "--format", "md")).stdout;
}
