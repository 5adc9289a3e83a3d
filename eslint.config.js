import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const PURE = ['core', 'stats', 'scoring', 'environments', 'benchmarks', 'suites', 'results'];
const ALL = [...PURE, 'files', 'store', 'engine', 'python', 'run', 'ui', 'cli'];

/** What each folder of src/ may import, as values and as types only. docs/architecture.md gives the reasons. */
const LAYERS = {
  core: { values: [] },
  stats: { values: ['core'] },
  scoring: { values: ['core'] },
  environments: { values: ['core'] },
  benchmarks: { values: ['core', 'stats', 'scoring', 'environments'] },
  suites: { values: ['core', 'stats', 'scoring', 'environments', 'benchmarks'] },
  results: { values: PURE },
  files: { values: ['core'], types: PURE },
  store: { values: ['core'], types: [...PURE, 'files'] },
  engine: { values: ['core', 'files'] },
  python: { values: ['core', 'files'] },
  run: { values: [...PURE, 'files', 'store', 'engine'] },
  ui: { values: [...PURE, 'files', 'store', 'python'], types: ['run'] },
  cli: { values: [...PURE, 'files'], types: ['run', 'ui'] },
};

function layerRules([layer, { values, types = [] }]) {
  const pure = PURE.includes(layer);
  const patterns = ALL.filter((other) => other !== layer && !values.includes(other)).map((other) => ({
    regex: `^(\\.\\./)+${other}(/|$)`,
    allowTypeImports: types.includes(other),
    message: `src/${layer} may not depend on src/${other}.`,
  }));
  if (pure) patterns.push({ regex: '^(svelte|onnxruntime|@huggingface/transformers|idb|node:)' });
  return {
    files: [`src/${layer}/**`],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...(pure ? ['window', 'document', 'navigator', 'indexedDB', 'fetch'] : [])],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['{src,workers,bench}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  Object.entries(LAYERS).map(layerRules),
);
