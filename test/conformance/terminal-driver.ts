/** One person at a terminal, who reads the screen as a person does. */
import { PassThrough } from "node:stream";
import type { BasicDriver, ShownMessage } from "@forkline/testkit";

const PLACE = { chatId: "local", chatType: "direct" } as const;
const MESSAGE = /\n\[(\d+)(?: ↩ (\d+))?\] (.*?)(?=\n\[\d+[\] ]|$)/gs;

export function createTerminalDriver() {
  const [input, output] = [new PassThrough(), new PassThrough()];
  let screen = "";
  output.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  /** The screen shows a message's number. Its id is that behind a prefix, which each run chooses. */
  let prefix = "";
  const driver: BasicDriver = {
    user: () => "local",
    direct: () => PLACE,
    attach(channel) {
      const { send } = channel;
      channel.send = async (part) => {
        const id = await send(part);
        prefix = id.replace(/\d+$/, "");
        return id;
      };
    },
    say({ text, replyTo }) {
      input.write(`${replyTo ? `>${replyTo.slice(prefix.length)} ` : ""}${text}\n`);
      return undefined;
    },
    edit: (_place, _id, text) => void input.write(`/edit ${text}\n`),
    messages() {
      // A message that has changed is written again, and the later copy counts.
      const shown = new Map<string, ShownMessage>();
      for (const [, number, target, text] of screen.matchAll(MESSAGE)) {
        const replyToId = target && prefix + target;
        shown.set(number, { id: prefix + number, place: PLACE, text: text.trim(), replyToId });
      }
      return [...shown.values()];
    },
  };
  return { driver, streams: { input, output } };
}
