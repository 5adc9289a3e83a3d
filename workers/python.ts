import { expose } from 'comlink';
import { Interpreter, type RuntimeBytes } from '../src/python/interpreter';

self.addEventListener(
  'message',
  ({ data, ports: [page] }: MessageEvent<RuntimeBytes>) => expose(new Interpreter(data), page),
  { once: true },
);
