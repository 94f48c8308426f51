/** Reading the reply modes, and writing one into the config file. */
import { type Context, emit, update } from "@forkline/core";
import { Hono } from "hono";
import * as z from "zod/mini";
import { isReserved } from "../config/tree.ts";
import { WriteRefused } from "../config/writing/change-key.ts";
import { whyReadOnly, writeKey } from "../config/writing/write-key.ts";
import { CHAT_TYPES, MODES } from "../console/accounts.ts";
import { modeSections, pathOfKey, pathOfSection } from "../console/modes.ts";
import type { ModesView } from "../console/page-views.ts";
import type { Running } from "../running.ts";
import { badRequest, respond } from "./requests.ts";

/** The answer waits this long for the saved file to be in force. */
const RELOAD_WAIT_MS = 10_000;

const isChatId = (id: string): boolean =>
  /^[^\p{Cc}]{1,200}$/u.test(id) && id !== "*" && !isReserved(id);

const CHOICE = z.strictObject(
  {
    channel: z.string("must be a channel's name"),
    accountId: z.optional(z.string("must be an account's name")),
    chatType: z.optional(z.enum(CHAT_TYPES, `must be one of ${CHAT_TYPES.join(", ")}`)),
    chatId: z.optional(
      z.string("must be a string").check(z.trim(), z.refine(isChatId, "is no chat's id")),
    ),
    mode: z.nullable(
      z.enum(MODES, `must be one of ${MODES.join(", ")}, or null to remove the key`),
    ),
    version: z.string("must be the version that GET /api/modes gave"),
  },
  "must be JSON with channel, mode and version, and perhaps accountId, chatType or chatId",
);

function choiceIn(ctx: Context, body: unknown): z.output<typeof CHOICE> {
  const { data, error } = CHOICE.safeParse(body);
  const [issue] = error?.issues ?? [];
  if (!data) throw badRequest(`${issue?.path.join(".") || "The body"} ${issue?.message}.`);
  if (data.chatType && data.chatId) throw badRequest("Give chatType or chatId, and not both.");
  const isRunning = [...ctx.accounts.values()].some(
    ({ channel, accountId }) =>
      channel === data.channel && accountId === (data.accountId ?? accountId),
  );
  if (!isRunning) throw badRequest("No such channel or account is running.");
  return data;
}

function whyLocked({ config, configStatus }: Running): string | undefined {
  if (configStatus().problems.length === 0) return whyReadOnly(config().file);
  return "The config file has a problem, which the Accounts page shows. Mend that first.";
}

export function modesApi(gateway: Running): Hono {
  const { engine, config, configStatus, log } = gateway;
  const ctx = engine.context;

  /** Resolves to the new version, once that is in force. */
  async function write({ mode, version, ...at }: z.output<typeof CHOICE>): Promise<string> {
    const locked = whyLocked(gateway);
    if (locked) throw new WriteRefused(locked);
    // A key would put a section back that has left the file, and runs only until the restart.
    const isInFile = config().accounts.some(
      ({ channel, id }) => channel === at.channel && id === (at.accountId ?? id),
    );
    if (!isInFile) throw new WriteRefused("That account has left the config file.");
    const path = pathOfKey(at);
    const change = { path, value: mode ?? undefined, keptDepth: pathOfSection(at).length };
    const stamp = await writeKey(config(), version, change);
    log.info({ key: path.join("."), mode }, "The console has set a reply mode");
    const isRead = async (): Promise<boolean> =>
      stamp === version || configStatus().stamp !== version;
    await engine.events.until(
      "configRead",
      () => true,
      isRead,
      AbortSignal.timeout(RELOAD_WAIT_MS),
    );
    return stamp;
  }

  return new Hono()
    .get("/modes", async (c) => {
      const [version, locked] = [configStatus().stamp, whyLocked(gateway)];
      return c.json<ModesView>({ version, locked, sections: await modeSections(ctx) });
    })
    .post("/modes", async (c) => {
      try {
        const body: unknown = await c.req.json().catch(() => undefined);
        return c.json({ version: await write(choiceIn(ctx, body)) });
      } catch (error) {
        if (!(error instanceof WriteRefused)) throw error;
        return c.json({ error: error.message }, 409);
      }
    })
    .post("/chats/:key/clear-mode", async (c) => {
      const chatKey = c.req.param("key");
      const result = await engine.perform(async ({ store }) =>
        (await store.get("places", chatKey))?.mode
          ? {
              kind: "done",
              changes: [
                update("places", chatKey, { mode: undefined }),
                emit("replyModeChosen", { chatKey }),
              ],
            }
          : { kind: "missing", reason: "That chat has chosen no mode." },
      );
      return respond(c, result);
    });
}
