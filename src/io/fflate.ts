// Loaded on demand. Naming the one export lets a bundler drop the rest of the library.
export { Gunzip } from 'fflate';
