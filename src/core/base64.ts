// String.fromCharCode takes its bytes as arguments, and the stack limits how many.
const BYTES_PER_CALL = 8192;

/** Bytes as base64 text. */
export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let from = 0; from < bytes.length; from += BYTES_PER_CALL) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(from, from + BYTES_PER_CALL));
  }
  return btoa(binary);
}

/** The bytes of base64 text. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
