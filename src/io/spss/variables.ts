// What an SPSS file's dictionary says of each variable, with its text decoded.
import type { SavMeta } from 'sav-reader/dist/SavMeta.js';
import type { SysVar } from 'sav-reader/dist/SysVar.js';
import { DxError } from '../../core/errors.js';
import { badEncoding } from '../decode.js';
import { byteString, type SavBytes } from './bytes.js';

/** A stored value. */
export type Value = number | string;

/** One column of an SPSS file. */
export interface Variable {
  readonly name: string;
  /** For text: how many runs of eight bytes each of its segments takes. Empty for a number. */
  readonly segments: readonly number[];
  readonly isDate: boolean;
  readonly labels: ReadonlyMap<Value, string>;
  readonly isMissing: (value: Value) => boolean;
}

/** Decodes a string of bytes, and drops its padding. */
export type Decode = (bytes: string) => string;

const MACHINE_RECORD = 3;
const LONG_TEXT_MISSING_RECORD = 22;
const DATE_FORMAT = /^([AEJS]?DATE|DATETIME|MOYR|QYR|WKYR)$/;
const YMDHMS_FORMAT = 41;
const CODE_PAGES: Readonly<Record<number, string>> = {
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  28591: 'latin1',
};

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

// Files from before SPSS 16 give only a Windows code page.
function statedEncoding(meta: SavMeta, reader: SavBytes): string {
  const machine = reader.extensions.get(MACHINE_RECORD);
  const page = machine?.length === 32 ? viewOf(machine).getInt32(28, true) : 0;
  return meta.header.encoding ?? (page >= 1250 && page <= 1258 ? `windows-${page}` : (CODE_PAGES[page] ?? 'utf-8'));
}

/** The decoder for a file: of the encoding that is given, or else of the one that the file states. */
export function decoderFor(file: string, meta: SavMeta, reader: SavBytes, given: string | undefined): Decode {
  const encoding = given ?? statedEncoding(meta, reader);
  return (text) => {
    const bare = text.replace(/[ \0]+$/, '');
    if (/^[ -~]*$/.test(bare)) return bare.trim();
    const bytes = Uint8Array.from(bare, (character) => character.charCodeAt(0));
    try {
      // As a stream, because SPSS cuts text at a count of bytes, even in the middle of a character.
      return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true }).trim();
    } catch (cause) {
      throw badEncoding(file, encoding, cause);
    }
  };
}

function longTextMissing(record: Uint8Array | undefined): Map<string, string[]> {
  const codes = new Map<string, string[]>();
  let at = 0;
  const nextText = (bytes: Uint8Array, length: number): string => {
    at += length;
    return byteString(bytes.subarray(at - length, at));
  };
  const nextLength = (bytes: Uint8Array): number => {
    at += 4;
    return viewOf(bytes).getUint32(at - 4, true);
  };
  while (record && at < record.length) {
    const name = nextText(record, nextLength(record));
    const count = record[at++];
    const length = nextLength(record);
    codes.set(
      name,
      Array.from({ length: count }, () => nextText(record, length)),
    );
  }
  return codes;
}

function missingTest(
  { missing }: SysVar,
  longCodes: string[] | undefined,
  decode: Decode | undefined,
): Variable['isMissing'] {
  const isRange = missing instanceof Object && !Array.isArray(missing);
  const listed: number[] = [(isRange ? missing.value : missing) ?? []].flat();
  // The library reads the codes of a text variable as numbers too.
  const asBytes = (code: number): string => byteString(new Uint8Array(Float64Array.of(code).buffer));
  const codes = new Set<Value>(decode ? (longCodes ?? listed.map(asBytes)).map(decode) : listed);
  return (value) => codes.has(value) || (isRange && value >= missing.min && value <= missing.max);
}

/** The file's variables, in order. */
export function listVariables(file: string, meta: SavMeta, reader: SavBytes, decode: Decode): Variable[] {
  if (meta.sysvars.length === 0) throw new DxError('BAD_FILE', `There is no table in ${file}: it is empty.`);
  const longCodes = longTextMissing(reader.extensions.get(LONG_TEXT_MISSING_RECORD));
  const labelsOf = new Map(
    meta.valueLabels.flatMap((set) => (set.appliesToNames ?? []).map((name) => [name, set.entries])),
  );
  // The library trims some text before it is decoded, and takes the last byte of a final "à" for a space.
  const decodeTrimmed: Decode = (text) => decode(text.endsWith('\xc3') ? `${text}\xa0` : text);
  return meta.sysvars.map((variable) => {
    const isText = variable.type !== 0;
    const labels = (labelsOf.get(variable.name) ?? []).map(({ val, label }): [Value, string] => [
      isText ? decodeTrimmed(String(val)) : val,
      decodeTrimmed(label),
    ]);
    const { type, typestr } = variable.printFormat;
    return {
      name: decodeTrimmed(variable.name),
      segments: isText
        ? [variable, ...variable.__child_string_sysvars].map((part) => 1 + part.__nb_string_contin_recs)
        : [],
      isDate: DATE_FORMAT.test(typestr) || Number(type) === YMDHMS_FORMAT,
      labels: new Map(labels.filter(([, label]) => label !== '')),
      isMissing: missingTest(variable, longCodes.get(variable.name), isText ? decode : undefined),
    };
  });
}
