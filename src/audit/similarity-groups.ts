import { extent, range } from '../core/arrays.js';
import { collectWarnings, DxError, type Warning } from '../core/errors.js';
import { aFraction, aList, aSignal, checkOption, checkOptions, listOf } from '../core/options.js';
import { plural, show } from '../core/text.js';
import { withWarnings } from '../data/sequence-signs.js';
import { runAtOnce, runPausing, type Stages } from './in-stages.js';
import { type Chains, DEFAULT_IDENTITY, relativesAmong } from './relatives.js';

/** Options of `similarityGroups`. */
export interface SimilarityGroupsOptions {
  /** Rows at least this alike are linked: 1 - summed edit distances / summed longer lengths. Default 0.85. */
  identity?: number;
}

/** A group for each row, numbered from 0 in order of first appearance. `dataset` passes the warnings on. */
export type SimilarityGroups = Int32Array & { readonly warnings: readonly Warning[] };

const OWNER = 'similarityGroups';
const LARGE_SHARE = 0.2;

function checkChains(chains: Chains): void {
  checkOption(OWNER, 'chains', chains, {
    ...listOf(aList(), 1),
    allowed: 'a list with one array of sequences for each chain, such as [heavy, light]',
  });
  chains.forEach((sequences, index) => {
    if (sequences.length !== chains[0].length) {
      const lengths = `${plural(sequences.length, 'sequence')}, but chain 0 has ${chains[0].length}`;
      throw new DxError('BAD_DATA', `${OWNER}: chain ${index} has ${lengths}. Use null for a missing one.`, {
        option: 'chains',
      });
    }
    const row = Array.from(sequences).findIndex((value) => typeof (value ?? '') !== 'string');
    if (row < 0) return;
    throw new DxError(
      'BAD_DATA',
      `${OWNER}: chain ${index} has ${show(sequences[row])} at row index ${row}. Give text or null.`,
      { row, option: 'chains' },
    );
  });
}

/** Single linkage of chains that are known to agree in length. Messages call them by `names`. */
export function* linkRelatives(
  chains: Chains,
  names: readonly string[],
  identity = DEFAULT_IDENTITY,
): Stages<SimilarityGroups> {
  const relativesOf = relativesAmong(chains, names, identity);
  const group = new Int32Array(chains[0].length).fill(-1);
  // Each group grows outwards from its first row, so rows that already share one are never compared.
  const free = range(group.length);
  const sizes: number[] = [];
  for (let left = free.length; left > 0;) {
    const members = [free[0]];
    free.copyWithin(0, 1, left--);
    for (const member of members) {
      group[member] = sizes.length;
      const isRelative = relativesOf(member);
      let kept = 0;
      for (let i = 0; i < left; i++) {
        if (isRelative(free[i])) members.push(free[i]);
        else free[kept++] = free[i];
      }
      left = kept;
      yield;
    }
    sizes.push(members.length);
  }
  const { warnings, warn } = collectWarnings();
  const [, largest] = extent(sizes);
  if (largest > 1 && largest > LARGE_SHARE * group.length) {
    const remedy = 'If they are not one family, raise "identity" in similarityGroups.';
    warn(
      'LARGE_GROUP',
      `One group of similar sequences has ${largest} of the ${group.length} rows, so folds will be uneven. ${remedy}`,
      { option: 'identity' },
    );
  }
  return withWarnings(group, warnings);
}

/**
 * Groups rows that a chain of similar pairs connects, for the `group` of `dataset`. Case and gaps are ignored, and two
 * rows are compared on the chains that both have. It does not replace grouping by donor or study. Given a `signal`, it
 * returns a promise, and a page stays responsive while it works.
 */
export function similarityGroups(
  chains: Chains,
  options: SimilarityGroupsOptions & { signal: AbortSignal },
): Promise<SimilarityGroups>;
export function similarityGroups(chains: Chains, options?: SimilarityGroupsOptions): SimilarityGroups;
export function similarityGroups(
  chains: Chains,
  options: SimilarityGroupsOptions & { signal?: AbortSignal } = {},
): SimilarityGroups | Promise<SimilarityGroups> {
  const { identity, signal } = checkOptions(OWNER, options, { identity: aFraction(), signal: aSignal() });
  checkChains(chains);
  const names = chains.map((_, index) => `${OWNER}: chain ${index}`);
  const stages = linkRelatives(chains, names, identity);
  return signal ? runPausing(stages, signal) : runAtOnce(stages);
}
