// Tells a file's format from its first bytes.
import { DxError } from '../core/errors.js';

/** How many bytes are enough to tell. An ARFF file may open with pages of comments. */
export const SIGNATURE_BYTES = 2 ** 15;

/** The formats that `readTable` reads. */
export type Format = 'text' | 'workbook' | 'spss';

interface ForeignFormat {
  /** Matches the first bytes, read as one character each. */
  readonly signature: RegExp;
  readonly name: string;
  readonly remedy: string;
}

const SAVE_AS_WORKBOOK = 'Open it in a spreadsheet program, and save it as .xlsx with no password, or as CSV.';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are binary signatures.
const FOREIGN_FORMATS: readonly ForeignFormat[] = [
  {
    signature: /^<stata_dta>|^[\x66-\x73][\x01\x02]\x01\0/,
    name: 'a Stata file',
    remedy: 'In Stata, run: export delimited using "data.csv"',
  },
  {
    signature: /^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*{7}LIB/,
    name: 'a SAS file',
    remedy: 'In SAS, run: proc export data=mydata outfile="data.csv" dbms=csv; run;',
  },
  {
    signature: /^(\xef\xbb\xbf)?(\s*%[^\r\n]*[\r\n])*\s*@relation\s/i,
    name: 'an ARFF file',
    remedy: 'Open it in the Weka Explorer, and save it as CSV.',
  },
  {
    signature: /^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1|^\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0[\s\S]{2}\x10\0/,
    name: 'an old Excel file (.xls), or a workbook with a password',
    remedy: SAVE_AS_WORKBOOK,
  },
  {
    signature: /^PK\x03\x04[\s\S]{26}mimetype[\s\S]{0,64}opendocument/,
    name: 'an OpenDocument file (.ods)',
    remedy: SAVE_AS_WORKBOOK,
  },
  {
    signature: /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype html|html|table)\b/i,
    name: 'a web page or XML',
    remedy: `If it holds a table: ${SAVE_AS_WORKBOOK}`,
  },
  {
    signature: /^\$FL3|^[\s\S]{0,200}SPSS PORT FILE|^[\s\S]{8}ENCRYPTEDSAV/,
    name: 'an SPSS file that is packed (.zsav), portable (.por) or encrypted',
    remedy: 'In SPSS, save it as an ordinary .sav file.',
  },
  {
    signature: /^RD[XA][23]\n|^X\n\0\0\0[\x02\x03]/,
    name: 'an R data file',
    remedy: 'In R, run: write.csv(data, "data.csv", row.names = FALSE)',
  },
  {
    signature: /^PAR1\x15|^ARROW1\0/,
    name: 'a Parquet or Arrow file',
    remedy: 'Open it with DuckDB or an Arrow library, and give the result to tableFromArrow; or export it as CSV.',
  },
  {
    signature: /^(\xef\xbb\xbf)?(\s*\[)?\s*\{\s*"[^"]*"\s*:/,
    name: 'JSON',
    remedy: 'Parse it, and give its records to tableFromRows; or export it as CSV.',
  },
  { signature: /^%PDF-/, name: 'a PDF file', remedy: 'Ask for the table as CSV or .xlsx.' },
  {
    signature: /^BZh\d1AY|^\xfd7zXZ|^\x28\xb5\x2f\xfd|^7z\xbc\xaf|^Rar!\x1a/,
    name: 'an archive',
    remedy: 'Unpack it, and read the table inside.',
  },
];

/** The format of a file that starts with these bytes. One that cannot be read is refused by name. */
export function findFormat(head: Uint8Array, file: string): Format {
  const start = String.fromCharCode(...head.subarray(0, SIGNATURE_BYTES));
  const foreign = FOREIGN_FORMATS.find(({ signature }) => signature.test(start));
  if (foreign) throw new DxError('BAD_FILE', `Cannot read ${file}: it is ${foreign.name}. ${foreign.remedy}`);
  return /^PK\x03\x04/.test(start) ? 'workbook' : start.startsWith('$FL2') ? 'spss' : 'text';
}
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are binary signatures.
