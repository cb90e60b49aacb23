import { version } from '../../package.json';

/** The library's version, as model files and studies record it. */
export const VERSION: string = version;
