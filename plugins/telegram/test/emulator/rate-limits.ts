/** Telegram's flood control. The default figures are those that bot authors report. */

/** At most `calls` in any period of `perMs`. */
export interface Allowance {
  calls: number;
  perMs: number;
}

export type Allowances = Record<"direct" | "group" | "account", Allowance>;

const DEFAULTS: Allowances = {
  // One a second on average, with room for a burst.
  direct: { calls: 15, perMs: 10_000 },
  group: { calls: 20, perMs: 60_000 },
  account: { calls: 30, perMs: 1000 },
};

export const WRITES = ["sendMessage", "editMessageText", "sendPhoto", "sendVoice", "sendDocument"];
const COUNTED = [...WRITES, "createForumTopic", "editForumTopic"];

/** Counts writes. After a refusal, every call for that chat is refused until the wait is over. */
export class RateLimits {
  #allowances: Allowances | undefined;
  /** When the recent writes came, by chat id and under `account`. */
  readonly #writes = new Map<string, number[]>();
  readonly #blockedUntil = new Map<string, number>();

  enforce(allowances: Partial<Allowances>): void {
    this.#allowances = { ...DEFAULTS, ...allowances };
  }

  block(chatId: string, ms: number): void {
    this.#blockedUntil.set(chatId, performance.now() + ms);
  }

  /** Returns how many milliseconds the call came too early, or 0 if it is accepted. */
  admit(method: string, chatId: string): number {
    const now = performance.now();
    const blockedFor = (this.#blockedUntil.get(chatId) ?? 0) - now;
    if (blockedFor > 0) return blockedFor;
    if (!this.#allowances || !COUNTED.includes(method)) return 0;

    const { direct, group, account } = this.#allowances;
    const windows = [
      this.#window(chatId, chatId.startsWith("-") ? group : direct, now),
      this.#window("account", account, now),
    ];
    const wait = Math.max(...windows.map((window) => window.wait));
    if (wait > 0) this.block(chatId, wait);
    else for (const { writes } of windows) writes.push(now);
    return wait;
  }

  #window(key: string, { calls, perMs }: Allowance, now: number) {
    const writes = (this.#writes.get(key) ?? []).filter((at) => at > now - perMs);
    this.#writes.set(key, writes);
    return { writes, wait: writes.length < calls ? 0 : (writes[0] ?? now) + perMs - now };
  }
}
