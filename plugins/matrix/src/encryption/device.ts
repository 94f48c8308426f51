/**
 * The assistant's device: Olm and Megolm, through matrix.org's library. Keys are saved before anything
 * that was made with them leaves, so that a kill never loses a key or uses one twice.
 */
import { DeliveryError, reasonOf } from "@forkline/sdk";
import {
  DecryptionErrorCode,
  DecryptionSettings,
  DeviceId,
  DeviceLists,
  EncryptionSettings,
  HistoryVisibility,
  initAsync,
  MegolmDecryptionError,
  OlmMachine,
  RoomId,
  TrustRequirement,
  UserId,
} from "@matrix-org/matrix-sdk-crypto-wasm";
import type { Account } from "../account.ts";
import { path, toJson } from "../api.ts";
import type { Login, Room } from "../directory.ts";
import { ignoreRefusal, isTemporary, refusalOf } from "../errors.ts";
import { type Content, MESSAGE, numberOf, type RoomEvent, recordOf, stringOf } from "../events.ts";
import type { Sync } from "../sync.ts";
import { crossSign } from "./cross-signing.ts";
import { KeyStore } from "./key-store.ts";
import { DAMAGED_NOTICE, MISSING_KEY_NOTICE, WITHHELD_NOTICE } from "./notices.ts";
import { DEVICE_NAME, type PublishedKeys } from "./published.ts";
import { type KeyRequest, makeRequest } from "./requests.ts";

export type Decryption =
  | { kind: "decrypted"; event: RoomEvent }
  /** `reason` is for the log, and `notice` for the sender. */
  | { kind: "failed"; reason: string; notice: string; mayGetKey: boolean };

const SET_UP_IN_AN_APP = "Set up encryption for the account in an app, and then set recoveryKey.";

/** The library takes ownership of each id that it is given, so a list cannot be used twice. */
function userIds(ids: string[] = []): UserId[] {
  return ids.flatMap((id) => {
    try {
      return new UserId(id);
    } catch {
      // Old homeservers allowed ids that the library refuses. One such member must not stop a room.
      return [];
    }
  });
}

function decryptionFailure(error: unknown): Decryption {
  const known = error instanceof MegolmDecryptionError ? error : undefined;
  const { MissingRoomKey, UnknownMessageIndex } = DecryptionErrorCode;
  const lacksKey = known?.code === MissingRoomKey || known?.code === UnknownMessageIndex;
  const isWithheld = /unverified|blacklisted/.test(known?.withheldCode ?? "");
  const notice = isWithheld ? WITHHELD_NOTICE : lacksKey ? MISSING_KEY_NOTICE : DAMAGED_NOTICE;
  const reason = known?.description ?? reasonOf(error);
  return { kind: "failed", reason, notice, mayGetKey: lacksKey && !isWithheld };
}

function sharingFor({ encryption = {}, historyVisibility }: Room): EncryptionSettings {
  const sharing = new EncryptionSettings();
  const { Joined, Shared } = HistoryVisibility;
  sharing.historyVisibility = historyVisibility === "joined" ? Joined : Shared;
  const milliseconds = numberOf(encryption.rotation_period_ms);
  const messages = numberOf(encryption.rotation_period_msgs);
  if (milliseconds) sharing.rotationPeriod = BigInt(Math.round(milliseconds)) * 1000n;
  if (messages) sharing.rotationPeriodMessages = BigInt(Math.round(messages));
  return sharing;
}

export class Device {
  readonly #account: Account;
  readonly #machine: OlmMachine;
  readonly #store: KeyStore;
  readonly #signal: AbortSignal;
  readonly #loggedRefusals = new Set<number>();
  #lastStep: Promise<unknown> = Promise.resolve();

  private constructor(account: Account, machine: OlmMachine, store: KeyStore, signal: AbortSignal) {
    this.#account = account;
    this.#machine = machine;
    this.#store = store;
    this.#signal = signal;
  }

  /** Returns undefined if the homeserver has other keys for the device. Apps would refuse new ones. */
  static async open(
    account: Account,
    { userId, deviceId }: Required<Login>,
    published: PublishedKeys,
    signal: AbortSignal,
  ): Promise<Device | undefined> {
    await initAsync();
    const store = await KeyStore.load(account.storage, `keys/${userId}/${deviceId}/`);
    const machine = await OlmMachine.initialize(
      new UserId(userId),
      new DeviceId(deviceId),
      store.name,
    );
    const device = new Device(account, machine, store, signal);
    const ownKey = machine.identityKeys.ed25519.toBase64();
    try {
      if ((published.deviceKey ?? ownKey) === ownKey)
        return await device.#publish(deviceId, published);
    } catch (error) {
      await device.close();
      throw error;
    }
    await device.close();
    return undefined;
  }

  /** Takes in a sync's keys and device changes. Once this resolves, the sync token may move on. */
  receive(batch: Sync, { isInitial }: { isInitial: boolean }): Promise<void> {
    const fallbackKeys = batch.device_unused_fallback_key_types;
    return this.#step(async (machine) => {
      if (isInitial) await machine.markAllTrackedUsersAsDirty();
      await machine.receiveSyncChanges(
        JSON.stringify(batch.to_device?.events ?? []),
        new DeviceLists(userIds(batch.device_lists?.changed), userIds(batch.device_lists?.left)),
        new Map(Object.entries(batch.device_one_time_keys_count ?? {})),
        fallbackKeys && new Set(fallbackKeys),
      );
      // One unreachable server can fail a key query, and must not stop the messages of all rooms.
      await this.#sendPending().catch((error: unknown) => {
        this.#ensureOpen();
        this.#account.log.warn({ error }, "A key request failed, and is made again later");
      });
    });
  }

  decrypt(roomId: string, event: RoomEvent): Promise<Decryption> {
    return this.#step(async (machine) => {
      try {
        const trust = new DecryptionSettings(TrustRequirement.Untrusted);
        const result = await machine.decryptRoomEvent(
          JSON.stringify(event),
          new RoomId(roomId),
          trust,
        );
        const clear = JSON.parse(result.event);
        const content = { ...recordOf(clear.content) };
        content["m.relates_to"] = event.content["m.relates_to"] ?? content["m.relates_to"];
        return {
          kind: "decrypted",
          event: { ...event, type: stringOf(clear.type) ?? "", content },
        };
      } catch (error) {
        return decryptionFailure(error);
      }
    });
  }

  /** Gives the room's key to each member's devices that lack it, and then encrypts a message. */
  encrypt(room: Room, content: Content): Promise<Content> {
    const readers = [...room.members]
      .filter(([, { hasJoined }]) => hasJoined || room.historyVisibility !== "joined")
      .map(([userId]) => userId);
    return this.#step(async (machine) => {
      await machine.updateTrackedUsers(userIds(readers));
      await this.#sendPending();
      const claim = await machine.getMissingSessions(userIds(readers));
      if (claim) await this.#send(claim);
      const shares = await machine.shareRoomKey(
        new RoomId(room.id),
        userIds(readers),
        sharingFor(room),
      );
      for (const share of shares) await this.#send(share);
      return JSON.parse(
        await machine.encryptRoomEvent(new RoomId(room.id), MESSAGE, toJson(content)),
      );
    });
  }

  knowsDevicesOf(userId: string): Promise<boolean> {
    return this.#step(async (machine) => {
      await this.#send(machine.queryKeysForUsers([new UserId(userId)]));
      return (await machine.getUserDevices(new UserId(userId))).keys().length > 0;
    });
  }

  async close(): Promise<void> {
    await this.#lastStep;
    this.#machine.close();
    this.#store.close();
  }

  #publish(deviceId: string, published: PublishedKeys): Promise<this> {
    const { api, log } = this.#account;
    return this.#step(async (machine) => {
      if (!published.deviceKey) {
        await api
          .put(path`/devices/${deviceId}`, { display_name: DEVICE_NAME })
          .catch(ignoreRefusal);
      }
      await this.#sendPending();
      if (published.isCrossSigned) return this;
      // Most apps still talk to an unsigned device. Older homeservers ask for a password with a 401.
      await crossSign(this.#account, machine, published, (it) => this.#send(it)).catch((error) => {
        const wantsPassword = refusalOf(error)?.status === 401;
        if (isTemporary(error) && !wantsPassword) throw error;
        const reason = wantsPassword ? SET_UP_IN_AN_APP : reasonOf(error);
        log.warn({}, `Could not cross-sign the device. ${reason}`);
      });
      return this;
    });
  }

  /** Runs steps one at a time, as the library requires, and saves the keys before a step resolves. */
  #step<Result>(work: (machine: OlmMachine) => Promise<Result>): Promise<Result> {
    const step = this.#lastStep.then(async () => {
      this.#ensureOpen();
      const result = await work(this.#machine);
      await this.#save();
      return result;
    });
    this.#lastStep = step.catch(() => {});
    return step;
  }

  #ensureOpen(): void {
    if (this.#signal.aborted) throw new DeliveryError("not-sent", "The connection has closed.");
  }

  /** Nothing is saved once the connection has closed, because another gateway may have the keys. */
  async #save(): Promise<void> {
    this.#ensureOpen();
    await this.#store.save().catch((cause: unknown) => {
      throw new DeliveryError("not-sent", `Could not save keys: ${reasonOf(cause)}`, { cause });
    });
  }

  async #send(request: KeyRequest): Promise<void> {
    await this.#save();
    await makeRequest(this.#account.api, this.#machine, request, this.#signal);
  }

  /** The library offers a refused request again at each sync, so a refusal is logged only once. */
  async #sendPending(): Promise<void> {
    for (const request of await this.#machine.outgoingRequests()) {
      await this.#send(request).catch((error: unknown) => {
        ignoreRefusal(error);
        if (this.#loggedRefusals.has(request.type)) return;
        this.#loggedRefusals.add(request.type);
        this.#account.log.warn({ reason: reasonOf(error) }, "The homeserver refused a key request");
      });
    }
  }
}
