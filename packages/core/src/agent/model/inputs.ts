/** A model that cannot read images or PDFs is told their names. The stored history keeps the files. */
import type { ModelInput } from "../../ports/model.ts";
import { type FileBlock, textBlock } from "../../records/content.ts";
import type { Entry } from "../../records/entries.ts";
import { fileLabel } from "./files.ts";

/** Says why a file is left out, or returns undefined if the model can read it. */
function noteOn({ name, mediaType }: FileBlock, inputs: readonly ModelInput[]): string | undefined {
  const isLeftOut =
    (mediaType.startsWith("image/") && !inputs.includes("image") && "images") ||
    (mediaType === "application/pdf" && !inputs.includes("pdf") && "PDFs");
  return isLeftOut
    ? `[The file "${name}" is left out, since you cannot read ${isLeftOut}.]`
    : undefined;
}

function withReadableFiles(entry: Entry, inputs: readonly ModelInput[]): Entry {
  if (entry.kind === "user") {
    const blocks = entry.blocks.map((block) => {
      const note = block.type === "file" && noteOn(block, inputs);
      return note ? textBlock(`${fileLabel(block)}\n${note}`) : block;
    });
    return { ...entry, blocks };
  }
  if (entry.kind !== "result" || !entry.files) return entry;
  const notes = entry.files.map(({ readable }) => readable && noteOn(readable, inputs));
  const files = entry.files.map((file, index) =>
    notes[index] ? { ...file, readable: undefined } : file,
  );
  return { ...entry, files, text: [entry.text, ...notes].filter(Boolean).join("\n") };
}

/** With no `inputs`, the model reads everything. */
export const forInputs = (entries: Entry[], inputs: readonly ModelInput[] | undefined): Entry[] =>
  inputs ? entries.map((entry) => withReadableFiles(entry, inputs)) : entries;
