// The library words its remedies as options. Someone at a command line needs them as flags.
import { type Flags, spelt } from './command.js';

const STRING = String.raw`(?:"(?:[^"\\]|\\.)*"|'[^']*')`;
// What may follow an option's colon: a word, a string, or a list or object of those.
const VALUE = String.raw`(?:${STRING}|[\w.-]*\w|\[(?:${STRING}|[^\]])*\]|\{(?:${STRING}|[^}])*\})`;
const ITEM = String.raw`(?:(${STRING}|\w+): )?(${VALUE})`;

const unquoted = (text: string): string => (/^["']/.test(text) ? text.slice(1, -1) : text);
// Quotes also keep a last "=" or a lone mark apart from the sentence's own stops.
const forShell = (text: string): string =>
  /^[\p{L}\d_=.,/-]*[\p{L}\d]$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

// The values that a flag takes for an option's value: `{ age: [999] }` is `age=999`.
function flagValues(value: string): string[] {
  if (!/^[[{]/.test(value)) return [unquoted(value)];
  // An empty list is a value too: `{ bmi: [] }` is `bmi=`.
  if (value === '[]') return [''];
  return [...value.slice(1, -1).matchAll(new RegExp(ITEM, 'g'))].flatMap(([, key, item]) =>
    flagValues(item).map((each) => (key ? `${unquoted(key)}=${each}` : each)),
  );
}

/** A message of the library, with the options that a command has written as its flags. */
export function asFlags(message: string, flags: Flags): string {
  const names = Object.keys(flags)
    .map((flag) => (flag === 'type' ? 'types' : flag))
    .join('|');
  const flagOf = (option: string): string => spelt(option === 'types' ? 'type' : option);
  const withValue = (option: string, value: string): string => {
    if (value === 'true') return flags[option]?.value ? `${flagOf(option)} 1` : flagOf(option);
    if (value === 'false') return `--no${flagOf(option).slice(1)}`;
    return flagValues(value)
      .map((each) => `${flagOf(option)} ${forShell(each)}`)
      .join(' ');
  };
  const setting = `(${names}): (${VALUE})`;
  return (
    message
      .replace(/^(?:[a-z]+[A-Z]\w*|dataset|predict): /, '')
      .replace(
        new RegExp(`\\{ ${setting} \\}|"${setting}"|(?<=[Ss]et |or |with |[Gg]ive )${setting}`, 'g'),
        (_, ...groups) => {
          const [option, value] = groups.filter((group) => group !== undefined);
          return withValue(option, value);
        },
      )
      .replace(new RegExp(`(?<=[Ss]et )"(${names})" to ([^.]|\\.(?=\\S))*`, 'g'), (clause, option) =>
        clause
          .replace(`"${option}" to `, /^"\w+" to (true|false|\d|')/.test(clause) ? 'to ' : `${flagOf(option)} to `)
          .replace(/\bto (true|false|\d+|'[^']*')(?: or ('[^']*'))?/g, (_, ...values) =>
            values
              .slice(0, 2)
              .flatMap((value?: string) => (value ? [withValue(option, value)] : []))
              .join(' or '),
          ),
      )
      .replace(/the type "(\w+)" when reading/g, '--type COLUMN=$1')
      // A column or a class may have an option's name, so only the wordings of a remedy are taken.
      .replace(
        new RegExp(
          `(?<=^|\\b(?:[Ss]et|[Gg]ive|[Aa]dd|[Uu]se|option|to|in|of|the|as|or|and|with|a|takes|needs) )"(${names})"`,
          'g',
        ),
        (_, option) => flagOf(option),
      )
  );
}
