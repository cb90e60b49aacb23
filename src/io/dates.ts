/** A moment, in milliseconds since 1970, as ISO text to the second. Midnight is left off. */
export function isoDate(milliseconds: number): string {
  const text: string | null = new Date(Math.round(milliseconds / 1000) * 1000).toJSON();
  return text?.replace(/(T00:00:00)?\.000Z$/, '') ?? '';
}
