/** The folders of src, lowest first. A folder imports only from the rows before its own. */
export const LAYERS = [
  ['core'],
  ['kernels'],
  ['optimize'],
  ['data', 'density', 'distributions', 'metrics'],
  ['io', 'recipe'],
  ['preprocess'],
  ['encode', 'models'],
  ['select', 'decide'],
  ['validate', 'predict'],
  ['study', 'papers', 'parallel'],
  ['plot', 'bullmq'],
  ['report'],
];
