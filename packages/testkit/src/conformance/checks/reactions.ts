import { type Check, ensure, ensureEqual, ensureJson, show } from "../check.ts";
import { ensurePlace } from "../place.ts";

export const reactions: Check[] = [
  {
    name: "a person's reaction arrives with its emoji, message and sender",
    fix: "Call listener.reacted?.({ id, place, sender, messageId, emoji }) with the emoji itself, not its name. Each reaction has its own id.",
    async run(trial) {
      const driver = trial.platformWith("react");
      const listener = await trial.connect();
      const { place } = await trial.ask();
      const { id } = await trial.send(place);
      for (const [index, emoji] of ["👍", "🎉"].entries()) {
        await trial.deadline.step("The driver's react", () =>
          driver.react(place, id, emoji, trial.user()),
        );
        const reaction = await listener.until(
          () => listener.reactions[index],
          "listener.reacted() was not called",
        );
        ensureJson("reaction", reaction);
        ensure(
          typeof reaction.id === "string" && reaction.id,
          `reaction.id is ${show(reaction.id)}.`,
        );
        ensureEqual("reaction.emoji", reaction.emoji, emoji);
        ensureEqual("reaction.messageId", reaction.messageId, id);
        ensureEqual("reaction.sender.id", reaction.sender?.id, trial.user());
        ensurePlace("reaction.place", reaction.place, place);
      }
      ensure(listener.reactions[0]?.id !== listener.reactions[1]?.id, "Two reactions share an id.");
    },
  },
  {
    name: "react puts an emoji on a message, and may be repeated",
    fix: "Add the emoji to the message with that id. If it is there already, return as if it had been added.",
    async run(trial) {
      const channel = trial.channelWith("react");
      const driver = trial.driverWith("reactions");
      const { id, place } = await trial.ask();
      for (const name of ["react", "A second react"]) {
        await trial.deadline.step(name, () => channel.react(place, id, "👍"));
      }
      await trial.deadline.until(
        () => driver.reactions().some(({ messageId, emoji }) => messageId === id && emoji === "👍"),
        () => "react succeeded, and the emoji is not among the driver's reactions",
      );
    },
  },
  {
    name: "an emoji that the platform lacks fails as bad-format",
    fix: 'Throw new DeliveryError("bad-format", reason), and the host sends the emoji as a message.',
    async run(trial) {
      const channel = trial.channelWith("react");
      const { id, place } = await trial.ask();
      const failure = await trial.failureOf(
        "react",
        () => channel.react(place, id, "no emoji"),
        "bad-format",
      );
      ensure(failure, 'react succeeded with the text "no emoji".');
    },
  },
];
