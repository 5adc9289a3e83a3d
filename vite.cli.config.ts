import { build, defineConfig, type Plugin } from 'vite';
import { STICK } from './src/cli/stick-layout';

/** A USB stick's launcher must be one file, so it shares no chunks with the command. */
const launcher: Plugin = {
  name: 'launcher',
  async writeBundle({ dir }) {
    const output = { entryFileNames: STICK.launcher, postBanner: STICK.banner };
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      ssr: { noExternal: true },
      build: {
        ssr: 'src/cli/launcher.ts',
        outDir: dir,
        emptyOutDir: false,
        target: 'node26',
        rolldownOptions: { output },
      },
    });
  },
};

/** Everything but playwright-core is bundled, so that an installed package has one dependency. */
export default defineConfig({
  cacheDir: '.cache/vite',
  publicDir: false,
  plugins: [launcher],
  ssr: { noExternal: true, external: ['playwright-core'] },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node26',
    rolldownOptions: { input: 'src/cli/main.ts', output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
