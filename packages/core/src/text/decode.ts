/**
 * The encodings that people's files come in. Without this list the detector also weighs DOS, Mac
 * and mainframe code pages, and takes a short Windows-1252 text for one of those. Windows-1250 is
 * left out for the same reason: it would turn "naïve" into "naďve".
 */
const ENCODINGS = [
  ...["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
  ...["cp874", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"],
  ...["gb18030", "big5hkscs", "cp932", "cp949"],
];

/** Returns null if the bytes do not look like text. */
async function detectEncoding(bytes: Uint8Array): Promise<string | null> {
  const { chardet } = await import("jschardet");
  return chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 })
    .encoding;
}

/**
 * Turns a file's bytes into text, without a byte order mark. Returns undefined for a binary file.
 * This is the only place that does so. `declared` is the encoding that a web server or page names.
 * The libraries load on the first call.
 */
export async function decodeText(
  bytes: Uint8Array,
  declared?: string,
): Promise<string | undefined> {
  const [encoding, { default: iconv }] = await Promise.all([
    declared ?? detectEncoding(bytes),
    import("iconv-lite"),
  ]);
  // The detector names no encoding for a binary file, but neither for text that starts like one:
  // "BMI,age" has a bitmap's signature. Only a real binary file fails to be clean UTF-8.
  const text = iconv.decode(bytes, encoding ?? "utf-8");
  if (!encoding && text.includes("\uFFFD")) return undefined;
  // Exports from databases leave a stray NUL in text. A binary file has many.
  const clean = text.replaceAll("\0", "");
  return clean.length >= text.length * 0.99 ? clean : undefined;
}

export interface EditableText {
  /** With its byte order mark, if it has one. */
  text: string;
  /** Turns a changed text into bytes of the file's own encoding. */
  encode(text: string): Uint8Array;
}

/** For a file that is to be changed. Returns undefined if its text would not give its bytes back. */
export async function decodeForEditing(bytes: Uint8Array): Promise<EditableText | undefined> {
  const detected = (await detectEncoding(bytes)) ?? "utf-8";
  const { default: iconv } = await import("iconv-lite");
  const meant = iconv.decode(bytes, detected);
  // The detector leaves the byte order to the mark, but encoding needs it named.
  const encodings = /^utf-(16|32)$/i.test(detected)
    ? [`${detected}le`, `${detected}be`]
    : [detected];
  return encodings
    .map((encoding) => ({
      text: iconv.decode(bytes, encoding, { stripBOM: false }),
      encode: (text: string): Buffer => iconv.encode(text, encoding),
    }))
    .find(({ text, encode }) => text.endsWith(meant) && encode(text).equals(bytes));
}
