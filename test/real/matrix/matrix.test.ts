/** The Matrix plugin against a real Synapse. All of it is in one test file, so that Synapse starts once. */
import { Watch } from "@forkline/testkit";
import { afterAll, beforeAll, describe } from "vitest";
import { chats } from "./chats.ts";
import { conformance } from "./conformance.ts";
import { Person } from "./person.ts";
import { startProxy } from "./proxy.ts";
import { setUp } from "./set-up.ts";
import { startSynapse } from "./synapse.ts";

const stage = { watch: new Watch() };

beforeAll(async () => {
  const synapse = await startSynapse();
  Object.assign(stage, { synapse, proxy: await startProxy(synapse.url) });
  for (const name of ["sam", "kim"]) {
    stage[name] = await new Person(synapse, await synapse.register(name), stage.watch).start();
  }
  stage.sam.excludeUnsignedDevices();
});

afterAll(async () => {
  stage.sam?.client.stopClient();
  stage.kim?.client.stopClient();
  await stage.proxy?.close();
  stage.synapse?.stop();
});

describe("conformance", () => conformance(stage));
describe("through the built command", () => chats(stage));
describe("set-up", () => setUp(stage));
