/** The part of libheif's JavaScript binding that is used. The package has types for its C API only. */
declare module "libheif-js/wasm-bundle.js" {
  interface Image {
    handle: unknown;
    get_width(): number;
    get_height(): number;
  }
  interface Channel {
    /** A view of libheif's own memory. */
    data: Uint8Array;
    /** The bytes from one row to the next, padding included. */
    stride: number;
    width: number;
    height: number;
  }
  const libheif: {
    HeifDecoder: new () => { decode(bytes: Uint8Array): Image[] };
    heif_colorspace: { heif_colorspace_RGB: unknown };
    heif_chroma: { heif_chroma_interleaved_RGBA: unknown };
    heif_js_decode_image2(
      handle: unknown,
      colorspace: unknown,
      chroma: unknown,
    ): Promise<{ channels?: Channel[] }>;
  };
  export default libheif;
}
