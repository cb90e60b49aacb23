import type { Warn } from '../../core/errors.js';
import { showList } from '../../core/text.js';

/** The names, with empty and repeated ones replaced by new ones, which are reported. */
export function uniqueNames(given: readonly string[], warn: Warn): readonly string[] {
  const taken = new Set(given);
  if (taken.size === given.length && !taken.has('')) return given;
  const uses = new Map<string, number>();
  const renamed: string[] = [];
  const names = given.map((name, position) => {
    let use = (uses.get(name) ?? 0) + 1;
    let fresh = name === '' ? `column_${position + 1}` : use > 1 ? `${name}_${use}` : name;
    while (fresh !== name && taken.has(fresh)) fresh = `${name || 'column'}_${++use}`;
    uses.set(name, use);
    taken.add(fresh);
    if (fresh !== name) renamed.push(fresh);
    return fresh;
  });
  warn('RENAMED', `Some column names were empty or repeated. They are now ${showList(renamed)}.`);
  return names;
}
