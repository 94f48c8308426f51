/** Writes messages to a stream that cannot be edited. */

/** Text from a model or a stranger must not be able to move the cursor or change the terminal's settings. */
export const withoutControls = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

export class Screen {
  /** What has been written of each message. */
  readonly #written = new Map<string, string>();
  readonly #write: (text: string) => void;
  #last: string | undefined;

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  /** A preview is written line by line. A message that changes otherwise is written again. */
  show(label: string, text: string, isPreview: boolean): void {
    const whole = isPreview ? text.slice(0, text.lastIndexOf("\n") + 1) : `${text}\n`;
    const before = this.#written.get(label) ?? "";
    const grew = whole.startsWith(before);
    if (whole === before || (isPreview && !grew)) return;
    const head = grew && before && this.#last === label ? "" : `\n${label} `;
    this.#write(head + withoutControls(grew ? whole.slice(before.length) : whole));
    this.#written.set(label, whole);
    this.#last = label;
  }
}
