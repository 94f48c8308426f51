/** The message that is being written. It lasts through moves between pages, and through a reload. */
import type { QuoteView } from "@forkline/gateway/views";
import { keep, recall } from "../storage.ts";
import { Observable } from "./observable.ts";
import { type Attached, forgetFiles, keepFile, whyNotAttach } from "./uploads.ts";

export interface Written {
  text: string;
  quote?: QuoteView;
  attached: Attached[];
}

const EMPTY: Written = { text: "", quote: undefined, attached: [] };

export class Draft extends Observable {
  written: Written = recall("sessionStorage", "written") ?? EMPTY;
  problems: string[] = [];

  get isEmpty(): boolean {
    return !this.written.text.trim() && this.written.attached.length === 0;
  }

  set(fields: Partial<Written>, problems = this.problems): void {
    this.written = { ...this.written, ...fields };
    this.problems = problems;
    keep("sessionStorage", "written", this.written);
    this.changed();
  }

  /** Takes each file that fits, and names each that does not. */
  attach(files: File[], mostBytes: number, voice?: boolean): void {
    const attached = [...this.written.attached];
    const problems = files.flatMap((file) => {
      const problem = whyNotAttach(file, attached, mostBytes);
      if (!problem) attached.push(keepFile(file, voice));
      return problem ?? [];
    });
    this.set({ attached }, problems);
  }

  detach(file: Attached): void {
    forgetFiles([file]);
    this.set({ attached: this.written.attached.filter((other) => other !== file) }, []);
  }

  /** Empties the draft, and returns what it held. */
  take(): Written {
    const { written } = this;
    this.set(EMPTY, []);
    return written;
  }

  /** Puts a message that was not sent ahead of whatever has been written since. */
  putBack({ text, quote, attached }: Written, problems: string[] = []): void {
    const since = this.written;
    const both = [text, since.text].filter(Boolean).join("\n");
    this.set(
      { text: both, quote: since.quote ?? quote, attached: [...attached, ...since.attached] },
      problems,
    );
  }
}
