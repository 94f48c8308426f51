import { expect, test } from "vitest";
import { bindingKey, personOfScope, scopeOf } from "../src/records/route.ts";

const person = { id: "sam", name: "Sam", owner: false, named: true };
const at = (chatType, assistant) => ({
  channel: "chat",
  accountId: "default",
  place: { chatId: "7", chatType },
  person,
  assistant,
});

test("the default assistant's keys are those that format 1 stored", () => {
  expect([scopeOf(at("direct")), bindingKey(at("direct"))]).toEqual([
    "person:sam",
    "chat/default/7#sam",
  ]);
  expect([scopeOf(at("group")), bindingKey(at("group"))]).toEqual([
    "chat:chat/default/7",
    "chat/default/7",
  ]);
});

test.each(["direct", "group"])(
  "each assistant has its own scope and binding in a %s chat",
  (chatType) => {
    const places = [undefined, "work", "home", "work#"].map((assistant) => at(chatType, assistant));
    expect(new Set(places.map(scopeOf)).size).toBe(places.length);
    expect(new Set(places.map(bindingKey)).size).toBe(places.length);
    for (const place of places) {
      expect(personOfScope(scopeOf(place))).toBe(chatType === "direct" ? "sam" : undefined);
    }
  },
);
