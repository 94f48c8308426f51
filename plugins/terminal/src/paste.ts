import type { Interface } from "node:readline";
import type { Readable, Writable } from "node:stream";

const MARK_PASTES = "\x1b[?2004h";
const STOP_MARKING = "\x1b[?2004l";

/** Reads what is entered at a terminal. A pasted text of several lines is one entry, sent by Enter. */
export async function* entriesOf(
  lines: Interface,
  input: Readable,
  output: Writable,
): AsyncGenerator<string> {
  let isPasting = false;
  const onKey = (_text: unknown, key?: { name?: string }): void => {
    if (key?.name?.startsWith("paste-")) isPasting = key.name === "paste-start";
  };
  // Lines are read later than they arrive, so each is marked on arrival.
  const wasPasted: boolean[] = [];
  lines.on("line", () => wasPasted.push(isPasting));
  input.on("keypress", onKey);
  output.write(MARK_PASTES);
  lines.once("close", () => {
    input.off("keypress", onKey);
    output.write(STOP_MARKING);
  });

  const held: string[] = [];
  for await (const line of lines) {
    held.push(line);
    if (!wasPasted.shift()) yield held.splice(0).join("\n").trimEnd();
  }
}
