// Packs grown trees into a state, keeping only the inputs and cuts that they use.
import { sum } from '../../../core/arrays.js';
import type { CodedInput, Ensemble } from './ensemble-apply.js';
import type { GrownTree } from './grower.js';
import type { TreeInput } from './tree-inputs.js';

/** The stored form of trees that were grown on these inputs. */
export function packTrees(inputs: readonly TreeInput[], trees: readonly GrownTree[], width: number): Ensemble {
  const grown = new Int32Array(sum(trees.map(({ nodes }) => nodes.length)));
  const leaves = new Float32Array(sum(trees.map((tree) => tree.leaves.length)));
  let nodeCount = 0;
  let valueCount = 0;
  for (const tree of trees) {
    grown.set(tree.nodes, nodeCount);
    leaves.set(tree.leaves, valueCount);
    nodeCount += tree.nodes.length;
    valueCount += tree.leaves.length;
  }

  const firstSplit = new Int32Array(inputs.length + 1);
  for (const [input, { cuts }] of inputs.entries()) firstSplit[input + 1] = firstSplit[input] + cuts.length + 1;
  const splitOf = (node: number): number => firstSplit[(node - 1) >> 9] + (((node - 1) >> 1) & 255);
  const isUsed = new Uint8Array(firstSplit[inputs.length]);
  for (let index = 0; index < grown.length; index++) if (grown[index] > 0) isUsed[splitOf(grown[index])] = 1;

  const columns: string[] = [];
  const coded: CodedInput[] = [];
  const cuts: number[] = [];
  const starts = [0];
  const renumbered = new Int32Array(isUsed.length);
  let splits = 0;
  for (const [index, input] of inputs.entries()) {
    const first = firstSplit[index];
    if (!isUsed.subarray(first, firstSplit[index + 1]).includes(1)) continue;
    renumbered[first] = splits++;
    input.cuts.forEach((cut, place) => {
      if (!isUsed[first + place + 1]) return;
      renumbered[first + place + 1] = splits++;
      cuts.push(cut);
    });
    if (input.coding) coded.push({ input: columns.length, ...input.coding });
    columns.push(input.column);
    starts.push(cuts.length);
  }

  const nodes = 2 * splits < 2 ** 16 ? new Uint16Array(grown.length) : new Uint32Array(grown.length);
  for (let index = 0; index < grown.length; index++) {
    const node = grown[index];
    if (node > 0) nodes[index] = 1 + 2 * renumbered[splitOf(node)] + ((node - 1) & 1);
  }
  return { columns, coded, cuts: Float64Array.from(cuts), starts: Int32Array.from(starts), nodes, leaves, width };
}
