/** Through the built command: the answer to an edited message is rewritten in place. */
import { expect, test } from "vitest";
import { turns } from "../forks/support.ts";
import { gate, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { edit } from "./support.ts";

const LIMIT = { telegram: 4096, discord: 2000, slack: 4000 };
const MODES = ["off", "first", "all"];
const SIZES = { three: 3, one: 1, four: 4 };

const partsOf = (app, size) =>
  Array.from(
    { length: SIZES[size] },
    (_, index) => `Part ${index + 1} of ${size} ${"word ".repeat((LIMIT[app] * 0.7) / 5)}end`,
  );

test("three parts become one and then four, on each app, under each mode and across a kill", async () => {
  const cases = [];
  const world = await startWorld({
    apps: APPS,
    config(world) {
      for (const app of APPS) {
        const direct = MODES.map((mode, index) => ({ mode, chat: world.direct(app, index + 3) }));
        for (const { mode, chat } of [...direct, { mode: "all", chat: world.group(app) }]) {
          const chats = { [chat.place.chatId]: { replyToMode: mode } };
          world.configure({ channels: { [app]: { dmPolicy: "open", chats } } });
          cases.push({ app, mode, chat, name: `${app} case${cases.length}`, ids: [] });
        }
      }
      return {};
    },
  });
  const killed = gate();
  world.model.respondWith(({ purpose, lastText }) => {
    if (purpose === "title") return "Counting";
    const [app, , size] = lastText.split(" ");
    const deltas = partsOf(app, size).map((part) => `${part}\n\n`);
    return { deltas, ...(size === "four" && { hold: killed.hold, holdAfter: 1 }) };
  });
  const inEach = (step) => Promise.all(cases.map(step));
  const texts = ({ chat }) => chat.messages().map((message) => chat.read(message));

  async function expectAnswer(each, size) {
    const { app, mode, chat, id } = each;
    await chat.driver.until(() => texts(each).join() === partsOf(app, size).join());
    const parts = chat.messages();
    const quotes = (index) =>
      app !== "slack" && (mode === "all" || (mode === "first" && index === 0));
    expect(parts.map(({ replyToId }) => replyToId)).toEqual(
      parts.map((_, index) => (quotes(index) ? id : undefined)),
    );
    const thread = app === "slack" && mode !== "off" ? id : undefined;
    expect(parts.map(({ place }) => place.threadId)).toEqual(parts.map(() => thread));
    const request = turns(world).findLast(({ text }) => text.includes(`${each.name} `));
    expect(request.text.match(/\b(three|one|four) please/g)).toEqual([`${size} please`]);
    expect(request.body.messages).toHaveLength(1);
    each.ids.push(parts[0].id);
  }

  await inEach(async (each) => {
    const { chat } = each;
    each.id = await chat.say(`${each.name} three please`);
    await expectAnswer(each, "three");
    await edit(chat, each.id, `${each.name} one please`);
    await expectAnswer(each, "one");
    await edit(chat, each.id, `${each.name} four please`);
    await chat.driver.until(() => texts(each)[0]?.startsWith("Part 1 of four"));
  });
  await world.stop("SIGKILL");
  killed.release();
  await world.start();
  await inEach(async (each) => {
    await expectAnswer(each, "four");
    expect(new Set(each.ids).size).toBe(1);
    const chat = each.chat.at(each.chat.messages()[0].place);
    const tree = chat.read(await chat.ask("!branches", "← here"));
    expect(tree).toMatch(/^1\. .*← here\n├─ 2\. .*\(Before edit\)\n└─ 3\. .*\(Before edit( 2)?\)/);
  });

  const { chat } = cases[0];
  world.model.respondWith(undefined);
  await chat.ask("!switch 2", "Now in");
  await chat.ask("and then?");
  expect(turns(world).at(-1).text).toMatch(/three please.*Part 3 of three.*and then\?/s);
}, 180_000);

test("with no key, echo shows an edit and a retry, also of a message from before a restart", async () => {
  const world = await startWorld({
    config: { model: { provider: "echo", baseUrl: undefined, apiKey: undefined } },
  });
  const chat = world.direct("telegram");
  const id = await chat.say("Friday");
  const answer = await chat.next("You said: Friday");
  const reads = (pattern) =>
    chat.driver.until(() =>
      pattern.test(chat.messages().find((each) => each.id === answer.id).text),
    );
  await world.stop();
  await edit(chat, id, "Saturday");
  await world.start();
  await reads(/I see 1 message.*You said: Saturday$/s);
  await chat.ask("/retry", "(Before retry)");
  await reads(/try 2.*You said: Saturday$/s);
});
