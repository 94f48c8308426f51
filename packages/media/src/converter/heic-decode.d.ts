declare module "heic-decode" {
  interface Size {
    width: number;
    height: number;
  }
  const heic: {
    all(input: {
      buffer: Uint8Array;
    }): Promise<(Size & { decode(): Promise<{ data: Uint8ClampedArray }> })[]>;
  };
  export default heic;
}
