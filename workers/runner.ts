import { expose, wrap } from 'comlink';
import type { PythonRunner } from '../src/core/python';
import { Runner } from '../src/run/runner';

// Events and replies share one port, so that the page has every event of a call before its reply.
// Python runs on the page's side, whose port comes in the first message.
addEventListener(
  'message',
  ({ ports: [pythonPort] }) => {
    const runner = new Runner({
      loadModel: async (files, options) => (await import('../src/engine')).loadModel(files, options),
      python: wrap<PythonRunner>(pythonPort),
      emit: (event) => postMessage({ event }),
    });
    expose(runner);
  },
  { once: true },
);
