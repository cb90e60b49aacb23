// Makes docs/api.md from the doc comments. With --check it only says whether the page is up to date.
import { readFileSync, writeFileSync } from 'node:fs';
// TypeScript 7 (@typescript/native) checks the source. This script and tsup need the compiler API of version 6.
import ts from 'typescript';

const folders = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter((path) => /^\.\/\w+$/.test(path))
  .map((path) => path.slice(2))
  .sort();
const { options } = ts.convertCompilerOptionsFromJson(
  JSON.parse(readFileSync('tsconfig.json', 'utf8')).compilerOptions,
  '.',
);
const program = ts.createProgram(
  folders.map((folder) => `src/entries/${folder}.ts`),
  options,
);
const checker = program.getTypeChecker();

const oneLine = (text) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/([(<[]) /g, '$1')
    .replace(/,? ([)>\]])/g, '$1')
    .replace(/, }/g, ' }')
    .trim();
const commentOf = (symbol) => ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, ' ');
const isInternal = (symbol) => symbol.getJsDocTags().some(({ name }) => name === 'internal');
const inCell = (text) => text.replaceAll('|', '\\|');
const headOf = (node) =>
  oneLine(
    node
      .getText()
      .slice(0, node.body ? node.body.getStart() - node.getStart() : undefined)
      .replace(/\/\*\*.*?\*\//gs, '')
      .replace(/^(export |readonly |async |function )+|[;,]$/g, ''),
  );

function memberRows(symbol) {
  const isOurs = (member) => member.declarations?.[0].getSourceFile().fileName.includes('src/') && !isInternal(member);
  const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).filter(isOurs);
  return members.map((member) => `| \`${inCell(headOf(member.declarations[0]))}\` | ${inCell(commentOf(member))} |`);
}

// A step's function is a constant, made by defineStep. It is shown as it is called.
function callOf(name, node) {
  const [, role, kind, options, state] =
    /^(Model|Transform)Factory<(.+?), (.+), (\w+)>$/.exec(oneLine(node.type?.getText() ?? '')) ?? [];
  return role && `${name}(options?: ${options}): ${role}Step<${kind}, ${state}>`;
}

function describe(name, symbol) {
  const isRecord = symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class);
  const rows = isRecord ? memberRows(symbol) : [];
  const overloads =
    symbol.declarations.length > 1 ? symbol.declarations.filter(({ body }) => !body) : symbol.declarations;
  const heads = isRecord ? [] : overloads.map((node) => `\`${callOf(name, node) ?? headOf(node)}\``);
  const table = rows.length > 0 ? [['| Member | Meaning |', '| --- | --- |', ...rows].join('\n')] : [];
  return [`### ${name}`, ...heads, commentOf(symbol) || '(No doc comment.)', ...table].join('\n\n');
}

const seen = new Set();
const sections = folders.map((folder) => {
  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(`src/entries/${folder}.ts`)),
  );
  const entries = exported
    .map((alias) => [alias.name, alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias])
    .filter(([, symbol]) => !seen.has(symbol) && seen.add(symbol))
    .sort(([a], [b]) => (a[0] < 'a') - (b[0] < 'a') || (a < b ? -1 : 1));
  return [`## dxlearn/${folder}`, ...entries.map(([name, symbol]) => describe(name, symbol))].join('\n\n');
});

const intro =
  'Made from the doc comments by `npm run api`. The root, `dxlearn`, exports all of these but `bullmq`, `calculator`,\n`papers`, `parallel`, `plot`, `report` and `testing`.';
const page = `${['# API reference', intro, folders.map((folder) => `[${folder}](#dxlearn${folder})`).join(' · '), ...sections].join('\n\n')}\n`;
if (!process.argv.includes('--check')) writeFileSync('docs/api.md', page);
if (page.includes('(No doc comment.)') || page !== readFileSync('docs/api.md', 'utf8')) {
  console.error('docs/api.md is out of date, or an export has no doc comment. Run `npm run api`.');
  process.exitCode = 1;
}
