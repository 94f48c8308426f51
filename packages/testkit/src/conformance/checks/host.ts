import { SetupError } from "@forkline/sdk";
import { type Check, CheckFailure, onlyIf, show } from "../check.ts";
import { uniqueWord } from "../trial.ts";

export const host: Check[] = [
  {
    name: "after a restart, the channel goes on from its storage",
    fix: "Read the cursor from context.storage at the start of listen, and store it only after listener.message() has resolved. Values come back as JSON.",
    async run(trial) {
      const listener = await trial.connect();
      await trial.ask();
      await listener.close();
      const keys = await trial.account.storage.keys();
      onlyIf(keys.length > 0, "The plugin stores nothing.");
      trial.driverWith("redelivers");
      const word = uniqueWord();
      if (!trial.webhook) await trial.say(word);
      await trial.open();
      await trial.connect();
      if (!trial.webhook) await trial.heard(word);
      await trial.send((await trial.ask()).place);
    },
  },
  {
    name: "on an older host, open works or says what is missing",
    fix: 'Older hosts give no context.storage and no context.host. Ask context.host?.supports(name), and do without, or throw new SetupError("Update Forkline ...").',
    async run(trial) {
      const listener = await trial.connect();
      await trial.ask();
      onlyIf(trial.account.usesNewerHost, "The plugin uses neither storage nor host.");
      await listener.close();
      try {
        await trial.open("older");
        await trial.connect("older");
      } catch (error) {
        const cause = error instanceof CheckFailure ? error.cause : error;
        if (!SetupError.is(cause))
          throw cause ? new CheckFailure(`It threw ${show(cause)}`) : error;
      }
    },
  },
];
