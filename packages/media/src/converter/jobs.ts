/** What the gateway and the converter's process say to each other. */

export interface JobResults {
  /** Markdown, or undefined for an archive that holds no document. */
  document: string | undefined;
  /** Markdown, or undefined for a PDF of scanned pages. */
  pdf: string | undefined;
  /** The main text of a web page in UTF-8, as Markdown. */
  page: string;
  image: { format: "jpeg" | "png"; bytes: Uint8Array };
  /** In milliseconds, or undefined where the file does not tell. */
  duration: number | undefined;
}

export type JobKind = keyof JobResults;

export interface Job<Kind extends JobKind = JobKind> {
  kind: Kind;
  bytes: Uint8Array;
  mediaType: string;
  /** The address that a page's links are relative to. */
  url?: string;
}

/** `failure` is a fault of the installation, such as a missing library, and not of the file. */
export type JobReply<Kind extends JobKind = JobKind> =
  { result: JobResults[Kind] } | { refusal: string } | { failure: string };

/** Becomes core's `UnusableFile` in the gateway. The converter does not load core. */
export class Refusal extends Error {}

export const TOO_LARGE_TO_CONVERT =
  "is too large to convert. Send a part of it, or save a large sheet as CSV.";
