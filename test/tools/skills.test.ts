import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fixture } from "../files/support.ts";
import type { World } from "../support/world.ts";
import { call, directFromNow, lastResult, lastTurn, shareWorld } from "./support.ts";

const skill = (name) =>
  `---\nname: ${name}\ndescription: All about ${name}.\n---\nSteps for ${name}\n`;

function write({ dir }, path, content) {
  mkdirSync(dirname(join(dir, path)), { recursive: true });
  writeFileSync(join(dir, path), content);
}

function config(world) {
  write(world, "skills/menu/SKILL.md", `\uFEFF${skill("menu").replaceAll("\n", "\r\n")}`);
  write(world, "skills/menu/references/wine.md", "Riesling");
  write(world, "skills/menu/budget.xlsx", fixture("budget.xlsx"));
  for (const path of ["skills/menu/.env", "skills/menu-old/a.md", "outside/a.md"]) {
    write(world, path, "Private");
  }
  write(world, "skills/work/deploy/SKILL.md", skill("deploy"));
  const link = (target, name) => symlinkSync(target, join(world.dir, "skills/menu", name));
  link("references/wine.md", "drinks.md");
  link("../../outside/a.md", "file-link.md");
  link("../../outside", "folder-link");
  const kim = world.direct("telegram", 2).place.chatId;
  return {
    skills: ["./skills"],
    assistants: { work: { skills: ["./skills/work"] } },
    channels: { telegram: { chats: { [kim]: { assistant: "work" } } } },
  };
}

let world: World;
shareWorld({ config }, (shared) => (world = shared));

async function read(input, user = 1) {
  world.model.script(call("read_skill", input), "Done");
  await directFromNow(world, "telegram", user).ask("Go", "Done");
  return lastResult(world).content;
}

test("the prompt names a skill, and read_skill gives its text and its files", async () => {
  expect(await read({ name: "menu" })).toBe(
    `${skill("menu")}\n[The skill's other files, to read with \`path\`:\nbudget.xlsx\ndrinks.md\nreferences/wine.md]`,
  );
  expect(lastTurn(world).system).toContain("\n- menu: All about menu.");
  expect(lastTurn(world).system).not.toContain("Steps for");
  for (const path of ["references/wine.md", ".\\references\\wine.md", "drinks.md"]) {
    expect(await read({ name: "menu", path })).toMatch(/^Riesling\n\[File/);
  }
  expect(JSON.stringify(await read({ name: "menu", path: "budget.xlsx" }))).toContain("| Käse |");
});

test("nothing outside the folder is read, and no hidden file", async () => {
  const paths = [
    "../menu-old/a.md",
    "file-link.md",
    "folder-link/a.md",
    ".env",
    "references",
    "a\0",
  ];
  for (const path of [...paths, join(world.dir, "outside/a.md")]) {
    expect(await read({ name: "menu", path })).toContain("The skill has no such file");
  }
  expect(await read({ name: "../outside" })).toBe("There is no such skill. Use menu.");
});

test("an assistant with skills of its own has only those", async () => {
  expect(await read({ name: "deploy" })).toContain("no such skill");
  expect(await read({ name: "deploy" }, 2)).toContain("Steps for deploy");
  expect(lastTurn(world).system).not.toContain("menu");
  expect(await read({ name: "menu" }, 2)).toContain("no such skill");
});

test("a new skill is noticed, and check names one with bad front matter", async () => {
  const from = world.logs.length;
  write(world, "skills/trips/SKILL.md", skill("trips"));
  await world.logged(({ msg }) => msg === "Reloaded the config", from);
  expect(await read({ name: "trips" })).toContain("Steps for trips");

  write(world, "skills/trips/SKILL.md", "---\nname: trips\n---\n");
  const { status, stderr } = await world.cli("check");
  expect([status, stderr]).toEqual([
    78,
    expect.stringContaining("trips/SKILL.md has no description"),
  ]);
});
