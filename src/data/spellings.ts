// Two spellings of one label.

const SHORT_FORMS: Readonly<Record<string, string>> = {
  y: 'yes',
  true: 'yes',
  ja: 'yes',
  oui: 'yes',
  nein: 'no',
  non: 'no',
  n: 'no',
  false: 'no',
  m: 'male',
  f: 'female',
  pos: 'positive',
  neg: 'negative',
  '+ve': 'positive',
  '-ve': 'negative',
};

/** Text that is equal for labels that differ only in case, spacing, a full stop, Unicode form or a usual short form ("Y", "yes"). */
export function levelKey(label: string): string {
  const key = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/’/g, "'")
    .replace(/(?<=\p{L})[-_\s]+(?=\p{L})/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\p{L})\.$/u, '');
  return Object.hasOwn(SHORT_FORMS, key) ? SHORT_FORMS[key] : key;
}

/** Whether case tells these labels apart, as it does the genotypes "AA", "Aa" and "aa", or "CcDee" and "ccDEe". */
export function caseMatters(levels: readonly string[]): boolean {
  const isHeterozygous = (level: string): boolean =>
    /^(([a-z])\/?\2|d)+$/i.test(level) && /([A-Z])\/?(?!\1)[a-z]|[a-z]\/?[A-Z]/.test(level);
  const areAlleles =
    levels.length === 2 && levels[0].length <= 2 && levels[0].toLowerCase() === levels[1].toLowerCase();
  return areAlleles || levels.some(isHeterozygous);
}
