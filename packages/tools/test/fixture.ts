import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Watch } from "@forkline/testkit";
import { openToolbox } from "@forkline/tools";
import { onTestFinished } from "vitest";

/** A temporary folder, and toolboxes that keep their cache in it and share one log. */
export function toolboxFixture() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "forkline-tools-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const watch = new Watch();
  const lines = [];
  const record = (level) => (fields, message) => {
    lines.push({ level, message, ...fields });
    watch.changed();
  };
  const log = Object.fromEntries(["debug", "info", "warn", "error"].map((l) => [l, record(l)]));
  const defaults = { modules: [], workers: [], mcpServers: {}, reservedNames: ["notes"], log };
  return {
    dir,
    lines,
    watch,
    write(name, source) {
      writeFileSync(join(dir, name), source);
      return join(dir, name);
    },
    async open(options) {
      const toolbox = await openToolbox({ ...defaults, cacheDir: join(dir, "cache"), ...options });
      onTestFinished(() => toolbox.close());
      return toolbox;
    },
  };
}

export const namesIn = (toolbox) => toolbox.tools().map(({ name }) => name);

export const run = (
  toolbox,
  name,
  input = {},
  signal = new AbortController().signal,
  attach = () => {},
) =>
  toolbox
    .tools()
    .find((tool) => tool.name === name)
    .run(input, { signal, attach });

export const worker = (name, tools) => ({ name, description: "d", instructions: "i", tools });
