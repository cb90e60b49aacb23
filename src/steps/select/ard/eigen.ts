// Importing this on demand, and not the whole package, lets a bundler drop the other decompositions.
export { EigenvalueDecomposition, Matrix } from 'ml-matrix';
