/** Turns the body of a web address into text. */
/// <reference path="./page-libraries.d.ts" />
import { decodeText, type FetchedPage, UnusableFile } from "@forkline/core";
import type { Convert } from "./convert.ts";
import { LONGEST_PAGE } from "./limits.ts";
import { asPdf, recognise } from "./recognise.ts";

const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const HTML_START = /^\s*<(!doctype html|html)/i;

async function decodePage({ bytes, charset }: FetchedPage): Promise<string | undefined> {
  const { default: declaredEncoding } = await import("html-encoding-sniffer");
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: null };
  return decodeText(bytes.subarray(0, LONGEST_PAGE), declaredEncoding(bytes, options) ?? undefined);
}

async function toText(
  convert: Convert,
  page: FetchedPage,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { url, mediaType } = page;
  const pdf = asPdf(page.bytes);
  if (pdf) return page.isCut ? undefined : convert({ kind: "pdf", bytes: pdf, mediaType }, signal);
  if (!HTML_TYPE.test(mediaType) && (await recognise(page.bytes))?.kind.match(/image|document/)) {
    return undefined;
  }
  const text = await decodePage(page);
  const isHtml = HTML_TYPE.test(mediaType) || (!mediaType && HTML_START.test(text ?? ""));
  if (!text || !isHtml) return text;
  return convert({ kind: "page", bytes: Buffer.from(text), mediaType, url }, signal);
}

export function readPage(
  convert: Convert,
  page: FetchedPage,
  signal: AbortSignal,
): Promise<string | undefined> {
  return toText(convert, page, signal).catch((error: unknown) => {
    if (!(error instanceof UnusableFile)) throw error;
    // The converter's advice is for a person who sent a file, so only the cause is kept.
    throw new UnusableFile(error.message.replace(/\. .*/, "."));
  });
}
