/** A file's text, which the bundler puts in place. */
declare module "*?raw" {
  const text: string;
  export default text;
}
