import { wrap } from 'comlink';

Object.assign(window, { lab: wrap(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })) });
