/** How a file writes numbers. */
export interface Notation {
  readonly decimal: '.' | ',';
  /** Whether that is certain. Only then is the other mark read as a separator of thousands. */
  readonly certain: boolean;
  /** Even "1.234" is in doubt, as in a file of semicolons with no other decimals. */
  readonly dotInDoubt?: boolean;
}

const MISSING = /^(|na|n\/a|n\.a\.?|<na>|\\n|nan|\.|\?+|null|#(n\/a|null!|div\/0!|value!|num!|ref!|name\?))$/i;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const FULL_WIDTH = /[＋－．０-９]/g;
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,\s'’])\d{3}(\1\d{3})*(?=$|[.,]\d+$)/;

/** Whether trimmed text is one of the usual ways to write "missing". */
export function isMissingText(text: string): boolean {
  return MISSING.test(text);
}

/** Whether text is digits that a number would spoil: they have a leading zero, or are too many for a double. */
export function isIdentifier(text: string): boolean {
  return /^(0\d+(\.\d+)?|\d{16,})$/.test(text);
}

/** Whether text is meant as a quantity though it is no plain number, as "<0.5", "12%" and "Inf" are. */
export function resemblesNumber(text: string): boolean {
  return /^([<>≤≥]=?\s*)?[+−-]?([.,]?\d[\d.,]*(e[+-]?\d+)?\s?%?|inf(inity)?)$/i.test(text);
}

/** Whether text would read as a whole number if its one mark separated thousands, as "1,234" would. */
export function mayBeThousands(text: string): boolean {
  return /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

function standardSpelling(text: string, { decimal, certain }: Notation): string {
  const [digits, separator] = GROUPED.exec(text) ?? [];
  const isGrouped = digits && separator !== decimal && (certain || !'.,'.includes(separator));
  const bare = isGrouped ? digits.replaceAll(separator, '') + text.slice(digits.length) : text;
  // Exchanging the marks leaves a stray dot as a comma, which is no number.
  return decimal === '.' ? bare : bare.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
}

/** The finite number that trimmed text spells; NaN if it means "missing"; undefined if it is neither. */
export function numberFromText(text: string, notation?: Notation): number | undefined {
  if (notation?.dotInDoubt && mayBeThousands(text)) return undefined;
  const isPlain = notation?.decimal !== ',' && NUMBER.test(text);
  const spelling =
    isPlain || !notation
      ? text
      : standardSpelling(
          text.replace('−', '-').replace(FULL_WIDTH, (sign) => sign.normalize('NFKC')),
          notation,
        );
  if (!isPlain && !NUMBER.test(spelling)) return isMissingText(text) ? NaN : undefined;
  return Number.isFinite(Number(spelling)) ? Number(spelling) : undefined;
}

/** 1 for "true" and 0 for "false", in any case; otherwise undefined. */
export function truthFromText(text: string): number | undefined {
  return /^true$/i.test(text) ? 1 : /^false$/i.test(text) ? 0 : undefined;
}
