// Runs `dxlearn study` on the bundled data, or on yours:
// `npm run demo`, or `npm run demo -- file.csv outcome positive [columns to exclude]`.
import { fileURLToPath } from 'node:url';

const bundled = [fileURLToPath(new URL('data/alzheimer-csf.csv', import.meta.url)), 'Class', 'Impaired'];
const [file, outcome, positive, ...exclude] = process.argv.length > 2 ? process.argv.slice(2) : bundled;
// npm moves to the package's folder, but paths are meant from where the user stood.
process.chdir(process.env.INIT_CWD ?? '.');

const flag = (name, value) => (value === undefined ? [] : [`--${name}=${value}`]);
process.argv.splice(
  2,
  Infinity,
  'study',
  file,
  ...flag('outcome', outcome),
  ...flag('positive', positive),
  ...exclude.flatMap((name) => flag('exclude', name)),
);
await import(new URL('dist/command.js', import.meta.resolve('dxlearn/package.json')));
