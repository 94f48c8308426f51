// GitHub ends a bare address at white space. Chinese, Japanese and Korean text puts none there, so
// the address would take in the rest of the sentence.
import type { Construct, Extension } from "micromark-util-types";
import { consumeSpan, isInLinkLabel, matchAt } from "./tokens.ts";

// GitHub's extension makes the link nodes for these tokens.
declare module "micromark-util-types" {
  interface TokenTypeMap {
    literalAutolink: "literalAutolink";
    literalAutolinkHttp: "literalAutolinkHttp";
    literalAutolinkWww: "literalAutolinkWww";
  }
}

const LETTER = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]`;
const PUNCTUATION = String.raw`[\u3001-\u3003\u3008-\u3011\u3014-\u301f\uff01-\uff0f\uff1a-\uff1f\uff3b\uff3d\uff5b-\uff64“”…]`;
/** A letter carries on a path such as `/wiki/中文` or `/wiki/C语言`, but not a host or `/docs`. */
const AFTER_ADDRESS = String.raw`(?<=[*~,;!)]|[/.][a-z][a-z\d_-]{1,80}|:\d{2,5}|\d\.\d{1,3})${LETTER}`;
const END = new RegExp(`${PUNCTUATION}|${AFTER_ADDRESS}`, "u");
const CJK = new RegExp(`${LETTER}|${PUNCTUATION}`, "u");
const CANDIDATE = /(?<![a-z\d./@])(?:https?:\/\/|www\.)[\p{L}\p{N}][^\s<`]{0,2000}/iuy;

/** Splits a bare address from the CJK text that follows it. */
export function splitAddress(text: string): [address: string, rest: string] {
  const end = text.search(END);
  let address = end < 0 ? text : text.slice(0, end);
  const hasStrayBracket = (): boolean =>
    address.endsWith(")") && address.split(")").length > address.split("(").length;
  while (/[!"'*,.:;?\]_~]/.test(address.slice(-1)) || hasStrayBracket())
    address = address.slice(0, -1);
  return [address, text.slice(address.length)];
}

/** The syntax of the bare addresses in `source` that touch CJK text. GitHub's takes all others. */
export function addressSyntax(source: string): Extension {
  if (!CJK.test(source)) return {};
  const address: Construct = {
    tokenize(effects, ok, nok) {
      const { offset } = this.now();
      const candidate = matchAt(CANDIDATE, source, offset);
      if (!candidate || !CJK.test(source.charAt(offset - 1) + candidate) || isInLinkLabel(this))
        return nok;
      const { length } = splitAddress(candidate)[0];
      const type = /^w/i.test(candidate) ? "literalAutolinkWww" : "literalAutolinkHttp";
      return consumeSpan(this, effects, { types: ["literalAutolink", type], length, ok });
    },
  };
  return { text: Object.fromEntries([..."hHwW"].map((letter) => [letter.charCodeAt(0), address])) };
}
