import { fileURLToPath } from 'node:url';

/** The path of a small simulated file that once was misread. */
export const inputFile = (name) => fileURLToPath(new URL(`../fixtures/inputs/${name}`, import.meta.url));
