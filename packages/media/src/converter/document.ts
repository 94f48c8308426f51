import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Format, formatFromBytes, initSync, toMarkdownBytes } from "@firecrawl/anydoc-wasm";
import { type Job, Refusal, TOO_LARGE_TO_CONVERT } from "./jobs.ts";
import { isOversized } from "./oversized.ts";
import { onlySheetName } from "./sheet-name.ts";

const DAMAGED = "is damaged, or is not a document. Save it again, or send it as a PDF.";

/** By the library's error code. */
const REFUSALS: Record<string, string> = {
  encrypted: "is protected by a password. Send a copy without one.",
  resourceLimit: TOO_LARGE_TO_CONVERT,
};

function loadLibrary(): void {
  const { resolve } = createRequire(import.meta.url);
  initSync({ module: readFileSync(resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")) });
}

function convert(bytes: Uint8Array, format: Format): string {
  try {
    return toMarkdownBytes(bytes, format);
  } catch (error) {
    // The library aborts, with no code, when it reaches the process's cap on WebAssembly memory.
    const { code = "resourceLimit" } = error as { code?: string };
    if (code === "needsOcr") return "";
    throw new Refusal(REFUSALS[code] ?? DAMAGED);
  }
}

export function toMarkdown({ bytes, mediaType }: Job): string | undefined {
  if (isOversized(bytes)) throw new Refusal(TOO_LARGE_TO_CONVERT);
  loadLibrary();
  const format = formatFromBytes(bytes);
  if (!format && mediaType === "application/zip") return undefined;
  // An encrypted or damaged document has no format, and the docx reader says which of the two it is.
  const markdown = convert(bytes, format ?? "docx");
  const sheet = format && markdown.startsWith("|") && onlySheetName(bytes, format);
  return sheet ? `## ${sheet}\n\n${markdown}` : markdown;
}

export function pdfToMarkdown({ bytes }: Job): string | undefined {
  loadLibrary();
  return convert(bytes, "pdf").trim() || undefined;
}
