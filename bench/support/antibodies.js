import { draws } from './data.js';

/**
 * Simulated antibodies in clonal families. A chain is one of 40 related genes, a junction of the family's own and a
 * shared end, with mutations; each family's label is a coin toss.
 */
export function simulateAntibodies({ families, size, seed = 1 }) {
  const { uniform } = draws(`antibodies ${seed}`);
  const pick = (list) => list[Math.floor(list.length * uniform())];
  const residues = (length) => Array.from({ length }, () => pick('ARNDCQEGHILKMFPSTWYV')).join('');
  const mutated = (chain, rate) => chain.replace(/./g, (letter) => (uniform() < rate ? residues(1) : letter));
  const [heavy, light] = [
    [98, 12],
    [95, 3],
  ].map(([length, junction]) => {
    const [ancestor, end] = [residues(length), residues(11)];
    const genes = Array.from({ length: 40 }, () => mutated(ancestor, 0.22));
    return () => pick(genes) + residues(2 + Math.floor(junction * uniform())) + end;
  });
  return Array.from({ length: families }).flatMap(() => {
    const [chains, binds] = [[heavy(), light()], Number(uniform() < 0.5)];
    return Array.from({ length: size }, () => ({
      heavy: mutated(chains[0], 0.03),
      light: mutated(chains[1], 0.03),
      binds,
    }));
  });
}
