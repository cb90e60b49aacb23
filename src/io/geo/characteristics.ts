// The columns that describe a series' samples.

/** A line that describes each sample, without its first cell. */
export interface SampleLine {
  readonly field: 'title' | 'source_name' | 'characteristics';
  /** "1" or "2"; absent for the title. */
  readonly channel?: string;
  readonly cells: readonly string[];
}

// The colon in "drawn 08:30", in a web address, or after "age=54;" ends no key.
function keyOf(cell: string): string | undefined {
  const colon = cell.includes(': ') ? cell.indexOf(': ') : cell.search(/(?<!\d):(?!\/\/)|:(?![\d/])/);
  const key = cell.slice(0, Math.max(0, colon));
  return key !== '' && !/[=;]/.test(key.replace(/\(.*\)/, '')) ? key : undefined;
}

function keysOf(cells: readonly string[]): (string | undefined)[] {
  const keys = cells.map(keyOf);
  // Sentences that happen to hold a colon each have a "key" of their own.
  const areSentences = keys.length > 3 && new Set(keys).size === keys.length;
  return areSentences ? keys.map(() => undefined) : keys;
}

/**
 * Each column's cells, by name. GEO packs a sample's characteristics to the top, so one line may hold different keys,
 * and each cell is read alone. In a series of two channels, names end in `_ch1` and `_ch2`.
 */
export function sampleColumns(lines: readonly SampleLine[], count: number): Map<string, (string | null)[]> {
  const hasChannels = lines.some(({ channel = '1' }) => channel !== '1');
  const columns = new Map<string, (string | null)[]>();
  const freeName = (stem: string, isTaken: (name: string) => boolean): string => {
    let name = stem;
    for (let use = 2; name === 'sample' || isTaken(name); use++) name = `${stem}_${use}`;
    return name;
  };
  const put = (name: string, sample: number, value: string): void => {
    const values = columns.get(name) ?? new Array(count).fill(null);
    values[sample] = value;
    columns.set(name, values);
  };
  // The characteristics come first, so that they keep their names if one is called "title".
  const ordered = lines.toSorted(
    (a, b) => Number(a.field !== 'characteristics') - Number(b.field !== 'characteristics'),
  );
  for (const { field, channel, cells } of ordered) {
    const suffix = hasChannels && channel ? `_ch${channel}` : '';
    const keys = field === 'characteristics' ? keysOf(cells) : [];
    const stem = field === 'characteristics' ? 'characteristic' : field;
    const keyless = freeName(stem + suffix, (name) => columns.has(name));
    cells.slice(0, count).forEach((cell, sample) => {
      const key = keys[sample];
      if (cell === '') return;
      const isFilled = (name: string): boolean => Boolean(columns.get(name)?.[sample]);
      if (key === undefined) put(keyless, sample, cell);
      else put(freeName(key.trim() + suffix, isFilled), sample, cell.slice(key.length + 1));
    });
  }
  return columns;
}
