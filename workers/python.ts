import { expose } from 'comlink';
import { Interpreter, type RuntimeBytes } from '../src/python/interpreter';

addEventListener(
  'message',
  ({ data: bytes, ports: [page] }: MessageEvent<RuntimeBytes>) => {
    const giveBack = (): void => postMessage(bytes, { transfer: Object.values(bytes) });
    expose(new Interpreter(bytes, giveBack), page);
  },
  { once: true },
);
