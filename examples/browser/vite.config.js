export default { build: { chunkSizeWarningLimit: 1500, rollupOptions: { input: ['index.html', 'predict.html'] } } };
