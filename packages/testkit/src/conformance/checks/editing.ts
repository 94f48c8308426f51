import type { Button } from "@forkline/sdk";
import { type Check, ensure, ensureEqual, ensureJson, onlyIf, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { type Trial, uniqueWord } from "../trial.ts";
import { fullest } from "./sending.ts";

/** The most buttons that a part may have. The last has the longest label and value allowed. */
function mostButtons({ plugin }: Trial): Button[] {
  onlyIf(plugin.buttons, "The plugin declares no buttons.");
  const { buttonCount = 5, buttonLabelLength = 40 } = plugin.limits;
  const labels = ["Save", "Report", "Discard", "Continue", "L".repeat(40)];
  return labels
    .map((label, index) => ({
      label: label.slice(0, buttonLabelLength),
      value: `${index}:`.padEnd(label.length === 40 ? 64 : 8, "v"),
    }))
    .slice(-buttonCount);
}

export const editing: Check[] = [
  {
    name: "edit turns a preview into the final text, and may be repeated",
    fix: "Replace the text of the message with that id. If the platform says that nothing changed, return as if it had.",
    async run(trial) {
      const channel = trial.channelWith("edit");
      const { place } = await trial.ask();
      const { id, part, shown } = await trial.send(place, { preview: true }, "\n\nMore");
      const word = uniqueWord();
      const final = trial.part(place, word, { key: part.key });
      await trial.deadline.step("edit", () => channel.edit(id, final));
      ensureEqual("The edited message's id", (await trial.shown(word)).id, shown.id);
      await trial.deadline.step("An edit that changes nothing", () => channel.edit(id, final));
      ensureEqual("The number of copies", (await trial.showing(word)).length, 1);
    },
  },
  {
    name: "an edit of a deleted message fails as target-gone",
    fix: 'Throw new DeliveryError("target-gone", ...), and the host sends the answer anew.',
    async run(trial) {
      const channel = trial.channelWith("edit");
      const driver = trial.driverWith("remove");
      const { id, part } = await trial.send((await trial.ask()).place);
      await trial.deadline.step("The driver's remove", () => driver.remove(part.place, id));
      const next = trial.part(part.place, uniqueWord());
      const failure = await trial.failureOf("edit", () => channel.edit(id, next), "target-gone");
      ensure(failure, "edit succeeded, so the host would take the answer for delivered.");
    },
  },
  {
    name: "delete removes a message, and may be repeated",
    fix: 'Delete the message with that id. If it is gone already, return or throw a DeliveryError of kind "target-gone".',
    async run(trial) {
      const channel = trial.channelWith("delete");
      const { id, part, shown } = await trial.send((await trial.ask()).place);
      await trial.deadline.step("delete", () => channel.delete(part.place, id));
      await trial.deadline.until(
        async () => (await trial.showing(shown.text)).length === 0,
        () => "The message is still there",
      );
      await trial.failureOf("A second delete", () => channel.delete(part.place, id), "target-gone");
    },
  },
  {
    name: "buttons are shown, and an edit without them removes them",
    fix: "Show part.buttons in send and in edit, and declare limits.buttonCount and limits.buttonLabelLength where the platform takes less. Without buttons: true, the host writes numbered choices.",
    async run(trial) {
      const buttons = mostButtons(trial);
      const { id, part, shown } = await trial.send((await trial.ask()).place, { buttons });
      ensureEqual(
        "The list of labels",
        shown.buttons,
        buttons.map(({ label }) => label),
      );
      if (!trial.channel.edit) return;
      const word = uniqueWord();
      const bare = trial.part(part.place, word);
      await trial.deadline.step("edit", () => trial.channel.edit?.(id, bare));
      ensureEqual("After the edit, the list", (await trial.shown(word)).buttons ?? [], []);
    },
  },
  {
    name: "the largest part with buttons arrives whole",
    fix: "Lower limits.buttonTextLength. The host writes numbered choices under a longer text.",
    async run(trial) {
      const buttons = mostButtons(trial);
      const { buttonTextLength } = trial.plugin.limits;
      onlyIf(buttonTextLength, "The plugin declares no limits.buttonTextLength.");
      const [first, last] = [uniqueWord(), uniqueWord()];
      const text = fullest(trial, first, "a", last, buttonTextLength);
      const part = trial.part((await trial.ask()).place, text, { buttons });
      await trial.deadline.step("send", () => trial.channel.send(part));
      ensure((await trial.shown(first)).text.includes(last), "The text lost its end.");
    },
  },
  {
    name: "a press arrives with its button's value, message and sender",
    fix: "Call listener.press({ id, place, sender, messageId, value }). The sender is who pressed, and each press has its own id.",
    async run(trial) {
      const buttons = mostButtons(trial);
      const driver = trial.driverWith("press");
      const listener = await trial.connect();
      const { place } = await trial.ask({ place: await trial.groupOrDirect() });
      const from = trial.user(driver.group ? 2 : 1);
      const { id, shown } = await trial.send(place, { buttons });
      for (const [index, { label, value }] of buttons.slice(-2).entries()) {
        await trial.deadline.step("The driver's press", () =>
          driver.press({ ...shown, id }, label, from),
        );
        const press = await listener.until(
          () => listener.presses[index],
          "listener.press() was not called",
        );
        ensureJson("press", press);
        ensure(typeof press.id === "string" && press.id, `press.id is ${show(press.id)}.`);
        ensureEqual("press.value", press.value, value);
        ensureEqual("press.messageId", press.messageId, id);
        ensureEqual("press.sender.id", press.sender?.id, from);
        ensurePlace("press.place", press.place, place);
      }
      ensure(listener.presses[0]?.id !== listener.presses[1]?.id, "Two presses share an id.");
    },
  },
];
