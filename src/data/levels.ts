/** Each level with its count, in code-unit order, so that the order of the rows does not matter. */
export function countLevels(texts: readonly (string | null)[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const text of texts) if (text !== null) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
}
