/**
 * An account's encryption, which lasts for one connection. Another gateway may use the keys between
 * two connections, so each one reads them from storage again.
 */
import { EventEmitter, once } from "node:events";
import { DeliveryError } from "@forkline/sdk";
import type { Account } from "../account.ts";
import { NEW_TOKEN } from "../config.ts";
import type { Room } from "../directory.ts";
import type { Content, RoomEvent } from "../events.ts";
import type { Sync } from "../sync.ts";
import type { Decryption, Device } from "./device.ts";
import { NO_KEYS_NOTICE } from "./notices.ts";
import { publishedKeys } from "./published.ts";

/** After a restart, the host may download a file before `listen` has connected, and gives up soon. */
const CONNECTION_WAIT_MS = 10_000;

/** Returns the device, or the reason why the account can have none. */
async function openDevice(account: Account, signal: AbortSignal): Promise<Device | string> {
  const { api, directory, storage, log } = account;
  const login = await directory.login();
  const { userId, deviceId } = login;
  const published = await publishedKeys(api, login, signal);
  if (!storage.isDurable) {
    // Syncing would use up the keys that wait for the device, and new keys would be lost.
    if (published.deviceKey)
      throw new Error("A gateway or an app is using this token. Type your user id instead.");
    return "Keys are not kept during set-up.";
  }
  const { Device } = await import("./device.ts");
  const device = deviceId && (await Device.open(account, { userId, deviceId }, published, signal));
  if (device) return device;
  const cause = deviceId
    ? `The token's device ${deviceId} has keys that are not in this database: it is an app's, or the database is new.`
    : "The token has no device.";
  log.error({}, `Encrypted rooms do not work. ${cause} ${NEW_TOKEN}`);
  return `${cause} ${NEW_TOKEN}`;
}

export class Keys {
  readonly #events = new EventEmitter().setMaxListeners(0);
  #opened: Device | string | undefined;
  /** Set once the first sync has told the device whose keys have changed. */
  #ready: Device | string | undefined;
  #closed: Promise<void> = Promise.resolve();

  get areMissing(): boolean {
    return typeof this.#opened === "string";
  }

  /** The keys are closed again when `signal` aborts. */
  async open(account: Account, signal: AbortSignal): Promise<void> {
    await this.#closed;
    const device = await openDevice(account, signal);
    const close = (): void => {
      if (typeof device === "string") return;
      if (this.#opened === device) this.#opened = this.#ready = undefined;
      this.#closed = device.close();
    };
    if (signal.aborted) close();
    signal.throwIfAborted();
    signal.addEventListener("abort", close);
    this.#opened = device;
  }

  async receive(batch: Sync, options: { isInitial: boolean }): Promise<void> {
    const device = this.#opened;
    if (typeof device === "object") await device.receive(batch, options);
    if (device !== this.#opened) return;
    this.#ready = device;
    this.#events.emit("ready");
  }

  async decrypt(roomId: string, event: RoomEvent): Promise<Decryption> {
    const device = await this.#device();
    if (typeof device === "object") return device.decrypt(roomId, event);
    return { kind: "failed", reason: device, notice: NO_KEYS_NOTICE, mayGetKey: false };
  }

  async encrypt(room: Room, content: Content): Promise<Content> {
    const device = this.#deviceNow();
    if (typeof device === "object") return device.encrypt(room, content);
    throw new DeliveryError("forbidden", `The room is encrypted. ${device}`);
  }

  /** True if both the assistant and the person have a device with keys. */
  async canEncryptFor(userId: string): Promise<boolean> {
    const device = await this.#device();
    return typeof device === "object" && device.knowsDevicesOf(userId);
  }

  async #device(): Promise<Device | string> {
    if (!this.#ready) {
      const signal = AbortSignal.timeout(CONNECTION_WAIT_MS);
      await once(this.#events, "ready", { signal }).catch(() => {});
    }
    return this.#deviceNow();
  }

  #deviceNow(): Device | string {
    if (this.#ready) return this.#ready;
    throw new DeliveryError("not-sent", "Encryption waits for the connection to the homeserver.");
  }
}
