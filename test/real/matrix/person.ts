/** A person with matrix-js-sdk, the client inside Element. */
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { vi } from "vitest";
import { CACHE, PASSWORD } from "./synapse.ts";

const load = createRequire(join(CACHE, "package.json"));

export class Person {
  /** The events of all their rooms, in the order of arrival. The client decrypts and edits them in place. */
  events = [];

  constructor(synapse, session, watch) {
    const { logger } = load("matrix-js-sdk/lib/logger.js");
    logger.methodFactory = () => () => {};
    logger.disableAll();
    const silent = {
      trace() {},
      debug() {},
      info() {},
      warn() {},
      error() {},
      getChild: () => silent,
    };
    const secrets = {};
    this.client = load("matrix-js-sdk").createClient({
      baseUrl: synapse.url,
      ...session,
      logger: silent,
      cryptoCallbacks: {
        cacheSecretStorageKey: (id, _info, key) => Object.assign(secrets, { [id]: key }),
        getSecretStorageKey: async () => Object.entries(secrets)[0],
      },
    });
    this.id = session.userId;
    this.watch = watch;
  }

  async start() {
    const { client } = this;
    // The client turns its encryption library's debug output on.
    const debug = vi.spyOn(console, "debug").mockImplementation(() => {});
    await client.initRustCrypto({ useIndexedDB: false });
    const wasm = load("./node_modules/@matrix-org/matrix-sdk-crypto-wasm/node.mjs");
    new wasm.Tracing(wasm.LoggerLevel.Error).turnOff();
    debug.mockRestore();
    client.on("Room.timeline", (event) => this.events.push(event));
    for (const name of ["sync", "Event.decrypted", "Event.replaced"]) {
      client.on(name, () => setImmediate(() => this.watch.changed()));
    }
    await Promise.all([once(client, "sync"), client.startClient({ initialSyncLimit: 200 })]);
    const auth = { type: "m.login.password", identifier: { type: "m.id.user", user: this.id } };
    await client.getCrypto().bootstrapCrossSigning({
      authUploadDeviceSigningKeys: (send) => send({ ...auth, password: PASSWORD }),
    });
    return this;
  }

  /** From now on, gives keys only to cross-signed devices and reads only their messages. */
  excludeUnsignedDevices() {
    const { OnlySignedDevicesIsolationMode } = load("matrix-js-sdk/lib/crypto-api/index.js");
    this.client.getCrypto().setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
  }

  /** Puts the cross-signing keys into secret storage, as Element's set-up does. */
  async makeRecoveryKey() {
    const crypto = this.client.getCrypto();
    const key = await crypto.createRecoveryKeyFromPassphrase();
    await crypto.bootstrapSecretStorage({ createSecretStorageKey: async () => key });
    return key.encodedPrivateKey;
  }

  /** Makes a room, and waits until their own client has all of it. */
  async invite(userIds, { direct = false, encrypted = false } = {}) {
    const encryption = {
      type: "m.room.encryption",
      content: { algorithm: "m.megolm.v1.aes-sha2" },
    };
    const { room_id } = await this.client.createRoom({
      preset: direct ? "trusted_private_chat" : "private_chat",
      is_direct: direct,
      invite: userIds,
      initial_state: encrypted ? [encryption] : [],
    });
    await this.watch.until(() => userIds.every((id) => this.membership(room_id, id)));
    return { chatId: room_id, chatType: direct ? "direct" : "group" };
  }

  membership(roomId, userId) {
    return this.client.getRoom(roomId)?.getMember(userId)?.membership;
  }

  /** Waits until the room has this member, who may be the person themselves. */
  seesJoin({ chatId }, userId) {
    return this.watch.until(() => this.membership(chatId, userId) === "join");
  }

  /** No event of the client tells this, so it is polled. */
  seesSignedDevice(userId, deviceId) {
    const status = () => this.client.getCrypto().getDeviceVerificationStatus(userId, deviceId);
    return vi.waitUntil(async () => (await status())?.signedByOwner, { timeout: 60_000 });
  }

  async accept(place) {
    await this.client.joinRoom(place.chatId);
    await this.seesJoin(place, this.id);
  }

  /** Uploads a file, and returns the keys of a message's content that point to it. */
  async upload(roomId, bytes) {
    const put = async (data) =>
      (await this.client.uploadContent(Buffer.from(data), { type: "application/octet-stream" }))
        .content_uri;
    if (!this.client.getRoom(roomId).hasEncryptionStateEvent()) return { url: await put(bytes) };
    const { data, info } = await load("matrix-encrypt-attachment").encryptAttachment(
      Buffer.from(bytes),
    );
    return { file: { ...info, url: await put(data) } };
  }

  async download({ url, file }) {
    const address = this.client.mxcUrlToHttp(
      file?.url ?? url,
      undefined,
      undefined,
      undefined,
      false,
      true,
      true,
    );
    const headers = { authorization: `Bearer ${this.client.getAccessToken()}` };
    const bytes = Buffer.from(await (await fetch(address, { headers })).arrayBuffer());
    return new Uint8Array(
      file ? await load("matrix-encrypt-attachment").decryptAttachment(bytes, file) : bytes,
    );
  }
}
