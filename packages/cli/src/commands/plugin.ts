import { type Command, InvalidArgumentError } from "commander";
import { JSON_OPTION } from "../context.ts";

function milliseconds(typed: string): number {
  if (/^[1-9]\d{0,6}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError("Give a whole number of milliseconds, such as 5000.");
}

/** The templates and the suite are imported on demand, so that no other command pays for them. */
export function addPlugin(program: Command): void {
  const plugin = program.command("plugin").description("write and test a channel plugin");
  plugin
    .command("new <dir>")
    .description("write a working channel plugin to start from")
    .option("--typescript", "in TypeScript, with a build")
    .option("--webhook", "for a platform that calls by HTTP")
    .action(async (dir, kind) => (await import("./plugin/scaffold.ts")).scaffold(dir, kind));
  plugin
    .command("types [dir]")
    .description("write the SDK's types into a plugin's folder, as forkline.d.ts")
    .action(async (dir = ".") => (await import("./plugin/types.ts")).writeTypes(dir));
  plugin
    .command("test <dir>")
    .description("run the conformance suite on a plugin")
    .option("--driver <file>", "the driver; default: test/driver.js in the plugin's folder")
    .option("--timeout <ms>", "how long any one step may take", milliseconds, 5000)
    .option(...JSON_OPTION)
    .action(async (dir, options, command) =>
      (await import("./plugin/test.ts")).testPlugin(dir, options, command),
    );
  plugin
    .command("run-checks <request>", { hidden: true })
    .action(async (request) => (await import("./plugin/checks.ts")).runChecks(JSON.parse(request)));
}
