import { expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";

test("on Telegram names, formulas and addresses are as written, in a preview and at the end", async () => {
  const world = await startWorld({ apps: ["telegram"] });
  const chat = world.direct("telegram");
  const hold = chat.next("__init__.py");
  const deltas = ["**提示：**放在__init__.py: $$\\{x\\} \\\\ a", " \\, b$$ youtube.com/@name"];
  world.model.script({ deltas, hold, holdAfter: 1 });
  await chat.say("Go");
  await hold;
  const [{ revisions, pinged }] = await chat.settle();
  expect(revisions[0]).toBe("提示：放在__init__.py:");
  expect(revisions.at(-1)).toBe(
    "提示：放在__init__.py: $$\\{x\\} \\\\ a \\, b$$ youtube.com/@name",
  );
  expect(pinged).toBe(false);
});

test("on Telegram a struck-through word reaches the model as struck through", async () => {
  const world = await startWorld({ apps: ["telegram"] });
  const chat = world.direct("telegram");
  const from = { id: Number(world.apps.telegram.user(1)), first_name: "Ann" };
  const answer = chat.next("eggs");
  world.apps.telegram.inject({
    message: {
      message_id: 900,
      date: Math.floor(Date.now() / 1000),
      chat: { ...from, type: "private" },
      from,
      text: "buy milk eggs",
      entities: [{ type: "strikethrough", offset: 4, length: 4 }],
    },
  });
  await answer;
  expect(JSON.stringify(world.model.requests)).toContain("buy ~~milk~~ eggs");
});
