/** Hashes text that comes in pieces, as `hashText` would hash the whole. */
export function textHasher(): { add(text: string): void; digest(): string } {
  const lanes = Int32Array.of(0x811c9dc5, 0x9e3779b9);
  return {
    add(text) {
      let a = lanes[0];
      let b = lanes[1];
      for (let i = 0; i < text.length; i++) {
        const code = text.charCodeAt(i);
        a = Math.imul(a ^ code, 0x01000193);
        b = Math.imul(b ^ code, 0x85ebca6b);
        b ^= b >>> 15;
      }
      lanes[0] = a;
      lanes[1] = b;
    },
    digest: () => [lanes[0], lanes[1]].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join(''),
  };
}

/** 64 bits of a text, as hex, from two FNV-style lanes. It detects accidents; it is no defence against forgery. */
export function hashText(text: string): string {
  const { add, digest } = textHasher();
  add(text);
  return digest();
}
