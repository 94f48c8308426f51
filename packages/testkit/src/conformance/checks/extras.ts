import { type Check, ensure, ensureEqual, ensureJson, onlyIf, show } from "../check.ts";

export const extras: Check[] = [
  {
    name: "typing is accepted",
    fix: "Show the platform's typing sign in that place, or remove typing.",
    async run(trial) {
      const channel = trial.channelWith("typing");
      const { place } = await trial.ask();
      await trial.deadline.step("typing", () => channel.typing(place));
    },
  },
  {
    name: "a file arrives as an attachment, and download gives its bytes",
    fix: "Report attachments: [{ handle, name, mediaType }], and return the file unchanged from download as a Uint8Array.",
    async run(trial) {
      const channel = trial.channelWith("download");
      const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
      const message = await trial.ask({
        files: [{ name: "a b.pdf", mediaType: "application/pdf", bytes }],
      });
      const [attachment] = message.attachments ?? [];
      ensure(attachment, "The message has no attachments. Does the driver's say pass on files?");
      ensureJson("attachment", attachment);
      ensureEqual("attachment.name", attachment.name, "a b.pdf");
      const got = await trial.deadline.step("download", () => channel.download(attachment, 1024));
      ensure(got instanceof Uint8Array, `download gave ${show(got)}.`);
      ensure(Buffer.from(got).equals(bytes), "download gave other bytes than the file has.");
    },
  },
  {
    name: "registerCommands is accepted, also a second time",
    fix: "Replace the platform's list of commands. The host calls this on every start.",
    async run(trial) {
      const channel = trial.channelWith("registerCommands");
      await trial.connect();
      const commands = [
        { name: "help", description: "List the commands" },
        { name: "branch", description: "Go on in a copy", argument: "[name]" },
      ];
      for (const name of ["registerCommands", "A second registerCommands"]) {
        await trial.deadline.step(name, () => channel.registerCommands(commands));
      }
    },
  },
  {
    name: "diagnose finds no problem with a sound account",
    fix: 'Return a list of { status: "ok" | "warning" | "problem", message, fix }. It is called without listen.',
    async run(trial) {
      const channel = trial.channelWith("diagnose");
      const findings = await trial.deadline.step("diagnose", () => channel.diagnose());
      ensure(Array.isArray(findings) && findings.length > 0, `diagnose gave ${show(findings)}.`);
      for (const finding of findings) {
        const isSound = ["ok", "warning"].includes(finding?.status) && finding.message;
        ensure(isSound, `diagnose found ${show(finding)}.`);
      }
    },
  },
  {
    name: "secrets stay out of messages",
    fix: "The host stores all that a message holds. Put an id in an attachment's handle, not an address with the token in it.",
    async run(trial) {
      const secrets = Object.entries(trial.plugin.settings ?? {}).filter(([, it]) => it.secret);
      onlyIf(secrets.length > 0, "The plugin has no secret setting.");
      const file = { name: "a.txt", mediaType: "text/plain", bytes: Uint8Array.of(97) };
      const message = await trial.ask(trial.channel.download ? { files: [file] } : {});
      const stored = JSON.stringify([message, (await trial.send(message.place)).id]);
      for (const [key] of secrets) {
        const value = trial.driver.settings?.[key];
        ensure(!value || !stored.includes(String(value)), `A message holds the value of ${key}.`);
      }
    },
  },
];
