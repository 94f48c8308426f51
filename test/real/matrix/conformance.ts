import matrix from "@forkline/plugin-matrix";
import { memoryStorage, type Place } from "@forkline/sdk";
import { silentLog, testConformance } from "@forkline/testkit";
import { beforeAll, test } from "vitest";
import { MatrixDriver } from "./driver.ts";

/** The checks share one device and its keys, so that the first person's direct chat is encrypted. */
export function conformance(stage) {
  const storage = memoryStorage({ isDurable: true });
  const plugin = { ...matrix, open: (context) => matrix.open({ ...context, storage }) };
  let bot: { userId: string; accessToken: string };
  let settings: Record<string, string>;
  let driver: MatrixDriver;
  let group: Place;

  beforeAll(async () => {
    const { synapse, proxy, sam, kim, watch } = stage;
    bot = await synapse.register("checked");
    settings = { homeserver: proxy.url, accessToken: bot.accessToken };
    driver = new MatrixDriver([sam, kim], bot.userId, watch);
    const direct = await driver.openDirect(sam.id, { encrypted: true });
    const kims = await driver.openDirect(kim.id);
    group = await sam.invite([kim.id, bot.userId]);
    await kim.accept(group);

    const stop = new AbortController();
    const channel = await plugin.open({ accountId: "default", settings, log: silentLog });
    const listener = { signal: stop.signal, connected() {}, alive() {}, mayJoin: async () => true };
    const listening = channel.listen(listener);
    const joins = [
      [sam, direct],
      [sam, group],
      [kim, kims],
    ];
    await Promise.race([
      listening,
      Promise.all(joins.map(([who, place]) => who.seesJoin(place, bot.userId))),
    ]);
    stop.abort();
    await listening;
  });

  async function createDriver() {
    const { proxy, sam, kim } = stage;
    await storage.delete(`cursor/${bot.userId}`);
    driver.startAfresh();
    return {
      ...driver,
      settings,
      redelivers: true,
      group: () => group,
      invite: (from) => (from === sam.id ? sam : kim).invite([bot.userId]),
      hasJoined: ({ chatId }) =>
        [sam, kim].some((it) => it.membership(chatId, bot.userId) === "join"),
      failNext: (...faults) => proxy.faults.push(...faults),
      stallDownloads: () => Object.assign(proxy, { stalled: "/download/" }),
      stallUploads: () => Object.assign(proxy, { stalled: "/media/v3/upload" }),
      close: () => Object.assign(proxy, { faults: [], stalled: undefined }),
    };
  }
  testConformance(test, plugin, createDriver, { timeoutMs: 30_000 });
}
