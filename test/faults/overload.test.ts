import { expect, test } from "vitest";
import { scene, turns } from "../forks/support.ts";

test("a model that is overloaded for 20 seconds still answers", async () => {
  const { world, chat, model, clock } = await scene();
  const endsAt = clock.now() + 20_000;
  model.respondWith(() => (clock.now() < endsAt ? { status: 529 } : undefined));
  const hurry = setInterval(() => clock.advance(100), 5);
  try {
    await chat.say("ping");
    expect((await chat.next(/./)).text).toBe("You said: ping");
    expect(turns(world).length).toBeGreaterThan(1);
  } finally {
    clearInterval(hurry);
  }
});
