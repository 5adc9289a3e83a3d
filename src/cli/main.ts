import { Command } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../core/errors';
import { say } from './terminal';

const program = new Command('pocket-eval')
  .description('Benchmark small language models in a browser.')
  .version(version);

/** Each file there is one command, which its `register` adds. */
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'register' });
for (const register of Object.values(commands)) register(program);

// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  say(`error: ${messageOf(error)}`);
  process.exitCode ||= 1;
  // Downloads that are no longer wanted would keep the process alive. They resume next time.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
