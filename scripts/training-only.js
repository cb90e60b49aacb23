// Leaves out of the worker's script what only a caller uses: checking a model file, describing a step, and printing.
import { readFile } from 'node:fs/promises';

const DECLARATIONS = ['schema', 'description', 'sheets', 'discloses'];
const MENTION = new RegExp(`\\b(${DECLARATIONS.join('|')}|withSheets)\\b`);

function trim(ts, path, source) {
  const isStep = /[\\/]steps[\\/]/.test(path);
  const transformer = (context) =>
    function visit(node) {
      const isDeclaration = ts.isObjectLiteralExpression(node.parent ?? node) && DECLARATIONS.includes(node.name?.text);
      if (isStep && isDeclaration) return undefined;
      if (ts.isCallExpression(node) && node.expression.text === 'withSheets') return visit(node.arguments[0]);
      return ts.visitEachChild(node, visit, context);
    };
  const compilerOptions = { target: 'esnext', module: 'esnext' };
  return ts.transpileModule(source, { compilerOptions, transformers: { before: [transformer] } }).outputText;
}

/** The plugin for the worker's script. */
export const esbuildTrainingOnly = {
  name: 'training-only',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/, namespace: 'file' }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!MENTION.test(source)) return undefined;
      const { default: ts } = await import('typescript');
      return { contents: trim(ts, path, source) };
    });
  },
};
