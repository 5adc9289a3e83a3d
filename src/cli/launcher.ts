import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { messageOf } from '../core/errors';
import { serveApp } from './serve-app';
import { STICK } from './stick-layout';
import { say } from './terminal';

/** Not the port of `serve`, where the browser may keep another build of the app ready for offline. */
const PORT = '7358';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

try {
  const { values } = parseArgs({
    options: { port: { type: 'string', default: PORT }, 'no-open': { type: 'boolean' } },
  });
  const options = { port: Number(values.port), open: !values['no-open'] };
  await serveApp(beside(STICK.app), { folder: beside(STICK.mirror) }, options);
} catch (error) {
  say(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}
