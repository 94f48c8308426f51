/** The limits on reading a file. docs/files.md lists them. */
const MB = 1024 * 1024;

/** Anthropic's API refuses a longer side once a request holds more than 20 images. */
export const LONGEST_SIDE = 2000;
/** As base64 this is 5 MB, the lowest limit for an image among the providers. */
export const LARGEST_IMAGE = 3.75 * MB;
/** For a plain JPEG or PNG, which is decoded a strip at a time. Phones take up to 200 million. */
export const MOST_PIXELS_IN_STRIPS = 210_000_000;
/** For an image that has to be in memory whole. */
export const MOST_PIXELS_AT_ONCE = 50_000_000;

export const CONVERSION_TIME = 20_000;
export const CONVERSIONS_AT_ONCE = 2;
/** What a document may take when unpacked and parsed. About 120,000 cells of a workbook fit. */
export const DOCUMENT_MEMORY = 128 * MB;
/** About as many XML tags as fit in `DOCUMENT_MEMORY` if none has an attribute. A cell has four. */
export const MOST_TAGS_IN_A_PART = 850_000;
/** Decoding a HEIC of `MOST_PIXELS_AT_ONCE` takes about 400 MB. */
export const IMAGE_MEMORY = 512 * MB;
/** The JavaScript heap of a conversion. */
export const HEAP_MEMORY = 128 * MB;
/** The heap for a web page, whose libraries are all JavaScript. */
export const PAGE_MEMORY = 384 * MB;
/** The bytes of a web page that are converted. A result holds far less than they give. */
export const LONGEST_PAGE = 2 * MB;
