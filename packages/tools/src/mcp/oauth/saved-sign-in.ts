/** A server's sign-in, kept in the database so that the command and every gateway share it. */
import { pluginStorage, type Store } from "@forkline/core";
import type { Json } from "@forkline/sdk";
import type {
  OAuthClientInformationMixed,
  OAuthDiscoveryState,
  OAuthTokens,
} from "@modelcontextprotocol/client";

/** All that it takes to call a server, and to renew its token. */
export interface SignIn {
  tokens: OAuthTokens;
  client: OAuthClientInformationMixed;
  discovery: OAuthDiscoveryState;
  /** What the tokens were issued for. */
  resource?: string;
}

export class SavedSignIn {
  readonly #store: Store;
  readonly #server: string;
  readonly #storage: ReturnType<typeof pluginStorage>;
  /** Tokens never go to another address that the config later gives the same name. */
  readonly #key: string;

  constructor(store: Store, server: string, url: string) {
    const { origin, pathname } = new URL(url);
    this.#store = store;
    this.#server = server;
    // No channel's name has a space, so no plugin is given this storage.
    this.#storage = pluginStorage(store, { channel: "mcp server", accountId: server });
    this.#key = origin + pathname;
  }

  async read(): Promise<SignIn | undefined> {
    return (await this.#storage.get(this.#key)) as SignIn | undefined;
  }

  write(signIn: SignIn): Promise<void> {
    return this.#storage.set(this.#key, signIn as unknown as Json);
  }

  /** Removes the server's sign-ins for every address that it has had. Returns false if it had none. */
  async remove(): Promise<boolean> {
    const keys = await this.#storage.keys();
    for (const key of keys) await this.#storage.delete(key);
    return keys.length > 0;
  }

  /** Runs `work` while no other gateway does, since a refresh token may be good for one use. */
  async exclusively<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const lease = await this.#store.acquire(`mcp sign-in ${this.#server}`, signal);
    return work().finally(() => lease.release());
  }
}
