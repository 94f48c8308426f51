import { describe, expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";
import { CARD, call, turns } from "./support.ts";

const ECHO = { apps: [], config: { model: undefined, people: undefined, channels: undefined } };

async function chat({ dir }, ...lines) {
  const { status, stdout, stderr } = await runCommand(["chat"], { dir, input: lines.join("\n") });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

test("with no key, a reply to /bg's message resumes it, and a number answers the card", async () => {
  const world = await openWorld(ECHO);
  const shown = await chat(
    world,
    "/bg count the stars",
    ">> and the moons",
    "/save",
    "home",
    "/fork",
    "3",
  );
  expect(shown.match(/I see \d+|You are in the fork “.*?”|Saved|Discarded/g)).toEqual([
    "I see 1",
    `${CARD} “count the stars”`,
    "I see 3",
    "Saved",
    "I see 5",
    `${CARD} “Aside from home”`,
    "Discarded",
  ]);
  expect(shown).toContain("(1) Save  (2) Report  (3) Discard");
});

test("an offer to split is answered by its number, also in a later run", async () => {
  const world = await openWorld({ ...ECHO, config: { people: undefined, channels: undefined } });
  world.model.script("Hello", call("offer_split"));
  expect(await chat(world, "old subject", "new subject")).toContain(
    "(1) New thread  (2) Stay here",
  );
  expect(await chat(world, "1")).toMatch(/Continuing in a new thread[\s\S]*You said: new subject/);
  expect(turns(world).at(-1).text).not.toContain("old subject");
});

test("branches are renamed, listed, left and switched to", async () => {
  const world = await openWorld(ECHO);
  const moves = ["/rename Home", "/branch", "/rename Rome", "/back", "/branches", "/switch Rome"];
  expect(await chat(world, "one", ...moves)).toMatch(
    /Back in “Home”.*1\. Home +← here\s+└─ 2\. Rome.*Now in “Rome”/s,
  );
});

describe("conversations and export", () => {
  test("show the tree, and each entry with where it was written, a discarded fork's too", async () => {
    const world = await openWorld(ECHO);
    await chat(world, "one", "/branch A", "two", "/branch B", "/fork Aside", "three", "/discard");
    const [tree, listed] = await Promise.all([
      world.cli("conversations"),
      world.cli("conversations", "--json"),
    ]);
    const [home, a, b, fork] = JSON.parse(listed.stdout);
    expect(tree.stdout.trimEnd().split("\n")).toEqual([
      `${home.id}  one (home, person:terminal:local)`,
      `${a.id}  └─ A (Branch) (branch)`,
      `${b.id}     └─ B (Branch) (branch)`,
      `${fork.id}        └─ Aside (fork, discarded)`,
    ]);

    const [jsonl, md] = await Promise.all([
      world.cli("export", fork.id),
      world.cli("export", fork.id, "--format", "md"),
    ]);
    const [header, ...entries] = jsonl.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(header.conversation).toMatchObject({
      id: fork.id,
      origin: { conversationId: b.id, entryId: entries[3].id },
    });
    expect(entries.map(({ forkedFrom }) => forkedFrom)).toEqual(
      [home, home, a, a, undefined, undefined].map(
        (from, index) => from && { conversationId: from.id, entryId: entries[index].id },
      ),
    );
    expect(md.stdout).toMatch(
      /^# Aside\n\n## User\n\none\n\n## Assistant\n[\s\S]*## User\n\nthree\n/,
    );
  });

  test("keep what was compacted, and leave out a secret that was pasted into the chat", async () => {
    const world = await openWorld({ ...ECHO, config: { people: undefined, channels: undefined } });
    await chat(
      world,
      `my key is ${world.model.apiKey} ${"and so on ".repeat(20)}`,
      "two",
      "/compact",
      `/rename ${world.model.apiKey}`,
    );
    const listed = await world.cli("conversations", "--json");
    const { stdout } = await world.cli("export", JSON.parse(listed.stdout)[0].id);
    expect(stdout).toMatch(/my key is[\s\S]*"kind":"compaction"/);
    expect(stdout + listed.stdout).not.toContain(world.model.apiKey);
  });

  test("say what is wrong with an empty store, an unknown id and an unknown format", async () => {
    const world = await openWorld(ECHO);
    const [none, id, format] = await Promise.all([
      world.cli("conversations"),
      world.cli("export", "nope"),
      world.cli("export", "nope", "--format", "pdf"),
    ]);
    expect(none).toMatchObject({ status: 0, stdout: "There are no conversations yet.\n" });
    expect(id).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("forkline conversations"),
    });
    expect(format.stderr).toContain("jsonl, md");
  });
});

test("piped input ends with status 1 if a turn fails", async () => {
  const world = await openWorld({ apps: [], config: { people: undefined, channels: undefined } });
  world.model.script({ status: 401, message: "invalid x-api-key" });
  const { status, stdout } = await runCommand(["chat"], { dir: world.dir, input: "hello" });
  expect([status, stdout]).toEqual([1, expect.stringContaining("API key was refused")]);
});

test("with no key, /edit answers again under the same number and keeps the old exchange", async () => {
  const shown = await chat(await openWorld(ECHO), "book Friday", "/edit book Sunday", "/branches");
  expect(shown.match(/^\[\d+\]|I see \d+|You said: .*|\(Before edit\)/gm)).toEqual([
    ...["[2]", "I see 1", "You said: book Friday"],
    ...["[2]", "I see 1", "You said: book Sunday"],
    ...["[4]", "(Before edit)"],
  ]);
});
