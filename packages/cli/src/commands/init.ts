import type { Command } from "commander";
import { secondsOption, timeoutOption } from "../seconds.ts";

async function init(_options: unknown, command: Command): Promise<void> {
  const { setUp } = await import("../init/index.ts");
  await setUp(command.optsWithGlobals());
}

const EXAMPLE = `
With no terminal, tokens come from the environment:
  ANTHROPIC_API_KEY=… TELEGRAM_BOT_TOKEN=… forkline init --app telegram --owner telegram:1001`;

export function addInit(program: Command): void {
  program
    .command("init")
    .description("set up the bots and the model, and write the config")
    .option("--app <name...>", "the chat apps, such as telegram discord slack")
    .option("--owner <identity...>", "you in each app, such as telegram:1001")
    .option("--no-owner", "name nobody; people get in by pairing")
    .option("--set <app.key=value...>", "an app's setting, such as telegram.apiRoot=<url>")
    .option("--webchat", "add the web chat")
    .option("--no-webchat", "leave the web chat out")
    .option("--echo", "use no model for now")
    .option("--model <id>", "the model: an id, or provider/id")
    .option("--provider <name=url...>", "a server with OpenAI's API; key: <NAME>_API_KEY")
    .option("--fallback <id...>", "models that answer while that one is down")
    .option("--base-url <url>", "another server that speaks the Messages API")
    .option("--transcribe-url <url>", "a server that transcribes voice notes; key: SPEECH_API_KEY")
    .option("--transcribe-model <id>", "its model (default: whisper-1)")
    .option("--force", "replace the config, and these tokens in .env")
    .option("--skip-checks", "do not check the tokens or the key")
    .option("--no-input", "ask nothing, even in a terminal")
    .addOption(timeoutOption())
    .addOption(secondsOption("--wait <seconds>", "how long to wait for your message", 180))
    .addHelpText("after", EXAMPLE)
    .action(init);
}
