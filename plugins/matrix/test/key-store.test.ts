import { memoryStorage } from "@forkline/sdk";
import {
  DeviceId,
  EncryptionSettings,
  initAsync,
  OlmMachine,
  RoomId,
  UserId,
} from "@matrix-org/matrix-sdk-crypto-wasm";
import { expect, onTestFinished, test, vi } from "vitest";
import { KeyStore } from "../src/encryption/key-store.ts";

async function open(storage) {
  await initAsync();
  const store = await KeyStore.load(storage, "keys/");
  const machine = await OlmMachine.initialize(new UserId("@a:x"), new DeviceId("D"), store.name);
  onTestFinished(() => {
    machine.close();
    store.close();
  });
  const makeRoomKey = (roomId) =>
    machine.shareRoomKey(new RoomId(roomId), [], new EncryptionSettings());
  return { store, machine, makeRoomKey };
}

test("keys come back from storage, and a save writes only what changed, even after a failure", async () => {
  const storage = memoryStorage();
  const first = await open(storage);
  await first.makeRoomKey("!one:x");
  await first.store.save();

  const setMany = vi.spyOn(storage, "setMany").mockRejectedValueOnce(new Error("disk full"));
  await first.makeRoomKey("!two:x");
  await expect(first.store.save()).rejects.toThrow("disk full");
  await first.store.save();
  await first.store.save();
  const written = setMany.mock.calls.map(([values]) => Object.keys(values));
  const ofRoomTwo = [expect.stringContaining("!two:x"), expect.stringContaining("!two:x")];
  expect(written).toEqual([ofRoomTwo, ofRoomTwo]);

  const { machine } = await open(storage);
  expect(machine.identityKeys.ed25519.toBase64()).toBe(
    first.machine.identityKeys.ed25519.toBase64(),
  );
  const keys = JSON.parse(await machine.exportRoomKeys(() => true));
  expect(keys.map(({ room_id }) => room_id)).toEqual(["!one:x", "!two:x"]);
});
