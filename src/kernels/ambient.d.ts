// AssemblyScript's types, as TypeScript sees them. An address is a count of bytes.
type i32 = number;
type f64 = number;
type v128 = readonly [number, number];

declare module '*?wasm' {
  /** The compiled kernel file, in hexadecimal. */
  const bytes: string;
  export default bytes;
}
