import { expect, it } from "vitest";
import { gate } from "../support/setup.ts";
import { lastTurn } from "./chat-page.ts";
import { joinChat, startSite, TOKEN } from "./gateway.ts";

async function start(options) {
  const site = await startSite(options);
  const { chat } = await joinChat(site);
  const read = async (path: string) => (await site.request(`/api/chat/${path}`)).json();
  const post = (path: string, body?: unknown) =>
    fetch(`${site.url}/api/chat/conversations/${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${TOKEN}` },
      body: JSON.stringify(body),
    });
  const idOf = async (title: string) =>
    (await read("tree")).nodes.find((node) => node.title === title).id;
  const said = async (id = "") =>
    (await read(`conversation${id && `?id=${id}`}`)).items.flatMap(({ entryId, text }) =>
      entryId ? text : [],
    );
  return { site, chat, read, post, idOf, said };
}

it("deletes a conversation with its files, forks and versions, and leaves its branches whole", async () => {
  const { site, chat, read, post, idOf, said } = await start({});
  const { model } = site.world;
  const file = (words: string) => ({ files: [{ name: "a.txt", bytes: Buffer.from(words) }] });
  model.script("One.", "Two.", "Two again.", "Left.", "Right.");
  const shared = await chat.ask("shared", "One.", file("shared file"));
  await chat.ask("/rename Root", "Renamed");
  await chat.ask("private walrus", "Two.", file("private file"));
  await chat.ask("/retry", "Answering again");
  await chat.settle();
  for (const [name, answer] of [
    ["left", "Left."],
    ["right", "Right."],
  ]) {
    await chat.ask(`/branch ${name}`, "Branched", { replyTo: shared.id });
    await chat.ask(name, answer);
    await chat.ask("/back", "Back in");
  }
  const root = await idOf("Root");
  const paths = (await read("conversation")).items.flatMap(({ files = [] }) =>
    files.map(({ path }) => path),
  );

  await chat.ask("/fork Aside", "Aside");
  expect(await (await post(`${root}/delete`)).json()).toEqual({
    error: "The fork “Aside” is open. Save, report or discard it first.",
  });
  await chat.ask("/discard", "Discarded");
  const { hold, release } = gate();
  model.script({ deltas: ["Slow ", "walrus."], hold, holdAfter: 1 });
  await chat.ask("wait", "Slow");
  expect((await post(`${root}/delete`)).status).toBe(409);
  release();
  await expect
    .poll(async () => (await post(`${root}/delete`)).status, { timeout: 20_000 })
    .toBe(204);

  const { nodes } = await read("tree");
  expect(nodes.map(({ title, origin }) => [title, origin?.conversationId])).toEqual([
    ["left (Branch)", undefined],
    ["right (Branch)", nodes[0].id],
    ["Untitled", undefined],
  ]);
  expect([await said(), await said(nodes[0].id), await said(nodes[1].id)]).toEqual([
    [],
    ["shared", "One.", "left", "Left."],
    ["shared", "One.", "right", "Right."],
  ]);
  expect(await read("search?words=walrus")).toEqual([]);
  expect(JSON.stringify(await read("messages"))).not.toContain("walrus");
  expect(
    await Promise.all(paths.map(async (path) => (await site.request(`/api/${path}`)).status)),
  ).toEqual([200, 404]);
  expect((await site.request(`/api/chat/conversation?id=${root}`)).status).toBe(404);

  await chat.ask("/branches", "right (Branch)");
  await chat.ask("/switch right", "Now in");
  await chat.ask("and on");
  expect(lastTurn(site)).toContain("shared file");
});

it("lists, finds, renames and deletes only the web chat's own person's and assistant's conversations", async () => {
  const config = {
    assistants: { work: { name: "Clerk" } },
    channels: { telegram: { assistant: "work" } },
  };
  const { site, chat, read, post } = await start({ apps: ["telegram"], config });
  await chat.ask("/help", "/branch");
  await chat.ask("otter at home");
  await site.world.direct("telegram").ask("otter at work");
  const [{ conversation }] = (await (await site.request("/api/arrivals")).json()).arrivals;

  const { nodes, home } = await read("tree");
  expect(nodes).toHaveLength(1);
  expect((await read("conversation")).items.map(({ kind }) => kind)).toEqual([
    "person",
    "notice",
    "person",
    "answer",
  ]);
  const hits = await read("search?words=otter");
  expect(new Set(hits.map(({ conversationId }) => conversationId))).toEqual(new Set([home]));
  expect(await read(`conversation?id=${conversation.id}`)).toMatchObject({
    access: "foreign",
    assistant: "Clerk",
  });
  expect((await post(`${conversation.id}/rename`, { title: "Mine" })).status).toBe(404);
  expect((await post(`${conversation.id}/delete`)).status).toBe(404);
  for (const body of [undefined, null, { title: " " }, { title: 7 }]) {
    expect((await post(`${home}/rename`, body)).status).toBe(400);
  }
  for (const query of ["since=x", "count=-1"]) {
    expect((await site.request(`/api/chat/conversation?${query}`)).status).toBe(400);
  }
});
