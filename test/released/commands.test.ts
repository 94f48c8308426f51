import { describe, expect, test } from "vitest";
import { frozenText, RELEASES } from "./support/releases.ts";
import { type Usage, usageOf } from "./support/usage.ts";

const required = (names: string[]) => names.filter((name) => name.startsWith("<")).length;

describe.each(RELEASES)("the commands of %s", (release) => {
  const usages: Record<string, Usage> = JSON.parse(frozenText(release, "commands.json"));

  test.each(Object.entries(usages))("%s keeps its arguments and flags", async (command, was) => {
    const now = await usageOf(command);
    expect(was.flags.filter((flag) => !now.flags.includes(flag))).toEqual([]);
    expect(now.arguments.length).toBeGreaterThanOrEqual(was.arguments.length);
    expect(required(now.arguments)).toBeLessThanOrEqual(required(was.arguments));
  });
});
