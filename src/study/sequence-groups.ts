export { sequenceColumns } from '../data/residues.js';
export { withSimilarityGroups } from '../validate/sequence-groups.js';
