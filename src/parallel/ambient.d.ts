declare module '*?script' {
  /** The module and all that it imports, as the text of one script. */
  const text: string;
  export default text;
}
