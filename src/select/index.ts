export type { FilterState, MissingFilterState, Selection } from './selection-apply.js';
