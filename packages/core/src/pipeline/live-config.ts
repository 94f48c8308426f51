/** The config in force, and the work that keeps the store in step with it. */
import { matchPeople } from "../access/people.ts";
import { followChatMoves } from "../channels/moved-chats.ts";
import { FAIL_FAST, withLease } from "../kernel/commit.ts";
import type { Runtime } from "../kernel/context.ts";
import { askFeatures } from "../kernel/feature.ts";
import type { Config } from "../ports/config.ts";
import type { MovedChat } from "../records/people.ts";

export class LiveConfig {
  #wanted: Config;
  /** Everyone under `people` needs a stored profile first, so this key applies after a commit. */
  #people: Config["people"];
  #moves: MovedChat[] = [];
  #current: Config | undefined;

  constructor(config: Config) {
    this.#wanted = config;
    this.#people = config.people;
  }

  get current(): Config {
    this.#current ??= followChatMoves({ ...this.#wanted, people: this.#people }, this.#moves);
    return this.#current;
  }

  /** Applies all but `people` at once. Call `sync` for the rest. */
  set(config: Config): void {
    this.#wanted = config;
    this.#current = undefined;
  }

  addMoves(moves: MovedChat[]): void {
    this.#moves.push(...moves);
    this.#current = undefined;
  }

  /** Stores what follows from the config: people's profiles, and whatever features keep. */
  sync(runtime: Runtime): Promise<void> {
    return withLease(runtime, "config", (owner) => this.#sync(owner));
  }

  async #sync(runtime: Runtime): Promise<void> {
    const { people } = this.#wanted;
    const moves = await runtime.store.find("moves", {});
    this.addMoves(moves.filter(({ id }) => !this.#moves.some((known) => known.id === id)));
    await runtime.commit(await matchPeople(runtime, people), FAIL_FAST);
    this.#people = people;
    this.#current = undefined;
    const changes = await askFeatures(runtime, (feature) => feature.configure?.(runtime));
    await runtime.commit(changes, FAIL_FAST);
    runtime.events.emit("configChanged", {});
  }
}
