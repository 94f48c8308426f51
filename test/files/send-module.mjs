// A tool that attaches whatever its input describes. A file's bytes are given in base64, or by `size`.
export const tools = [
  {
    name: "make",
    description: "Makes files.",
    approval: "allow",
    run({ files }, { attach }) {
      for (const { base64 = "", size, ...file } of files) {
        attach({ bytes: size ? Buffer.alloc(size, 0xff) : Buffer.from(base64, "base64"), ...file });
      }
      return "Made.";
    },
  },
];
