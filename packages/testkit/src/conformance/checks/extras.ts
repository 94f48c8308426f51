import { setTimeout as sleep } from "node:timers/promises";
import { isRecord } from "@forkline/sdk";
import { type Check, ensure, ensureEqual, ensureJson, onlyIf, show } from "../check.ts";
import { ensurePlace } from "../place.ts";

/** How long a download runs before it is aborted. It has to end wherever it has got to. */
const ABORT_AFTER_MS = 200;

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
      if (trial.driver.dropsFileNames) ensure(attachment.name, "The attachment has no name.");
      else ensureEqual("attachment.name", attachment.name, "a b.pdf");
      const got = await trial.deadline.step("download", () => channel.download(attachment, 1024));
      ensure(got instanceof Uint8Array, `download gave ${show(got)}.`);
      ensure(Buffer.from(got).equals(bytes), "download gave other bytes than the file has.");
    },
  },
  {
    name: "a stalled download ends when its signal aborts",
    fix: "Pass the third argument of download to each request that it makes.",
    async run(trial) {
      const channel = trial.channelWith("download");
      // The signal is optional, so a driver opts in to this check.
      const driver = trial.platformWith("stallDownloads");
      const file = { name: "a.pdf", mediaType: "application/pdf", bytes: new Uint8Array(256) };
      const [attachment] = (await trial.ask({ files: [file] })).attachments ?? [];
      ensure(attachment, "The message has no attachments.");
      driver.stallDownloads();
      const stop = new AbortController();
      const ended = Promise.allSettled([channel.download(attachment, 1024, stop.signal)]);
      await sleep(ABORT_AFTER_MS);
      stop.abort();
      const [result] = await trial.deadline.step("The aborted download", () => ended);
      ensure(result.status === "rejected", "download gave a part of the file, and should throw.");
    },
  },
  {
    name: "a chat that gets a new id is reported as moved",
    fix: "Call listener.moved?.({ from, to }) with the chat's old and new place.",
    async run(trial) {
      const driver = trial.platformWith("moveChat");
      const listener = await trial.connect();
      const wanted = await trial.deadline.step("The driver's moveChat", () => driver.moveChat());
      const move = await listener.until(() => listener.moves[0], "listener.moved() was not called");
      ensureJson("move", move);
      ensurePlace("move.from", move.from, wanted.from);
      ensurePlace("move.to", move.to, wanted.to);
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
        const isHealthy = ["ok", "warning"].includes(finding?.status) && finding.message;
        ensure(isHealthy, `diagnose found ${show(finding)}.`);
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
        // A section also holds ids and addresses, so only the keys that sound secret are looked at.
        const values = isRecord(value)
          ? Object.entries(value).flatMap(([name, each]) =>
              /token|secret|password|key/i.test(name) ? [each] : [],
            )
          : [value];
        const isKeptOut = values.every((each) => !each || !stored.includes(String(each)));
        ensure(isKeptOut, `A message holds the value of ${key}.`);
      }
    },
  },
];
