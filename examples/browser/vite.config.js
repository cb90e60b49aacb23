import { join } from 'node:path';

const input = ['index.html', 'predict.html'].map((page) => join(import.meta.dirname, page));

export default { build: { chunkSizeWarningLimit: 1500, rollupOptions: { input } } };
