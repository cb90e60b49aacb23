/** The folders of src, lowest first. A folder imports only from the rows before its own. */
export const LAYERS = [
  ['core'],
  ['kernels'],
  ['optimize'],
  ['data', 'density', 'distributions', 'metrics'],
  ['io', 'recipe'],
  ['steps/combine', 'steps/preprocess', 'steps/encode'],
  ['steps/models'],
  ['steps/select', 'steps/decide'],
  ['catalog'],
  ['validate', 'explain', 'predict'],
  ['audit', 'parallel'],
  ['study', 'papers'],
  ['plot', 'bullmq'],
  ['report', 'testing'],
  ['entries'],
  ['cli'],
];
