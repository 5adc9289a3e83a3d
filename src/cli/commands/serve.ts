import type { Command } from 'commander';
import { appFolder } from '../app';
import { wholeNumber } from '../options';
import { serveApp } from '../serve-app';
import { readMirror } from '../sources';

const PORT = 7357;

export function register(program: Command): void {
  program
    .command('serve')
    .description('serve the app on this machine')
    .option('--mirror <folder|url>', 'give the page every file from here')
    .option('--port <n>', "the browser's stored runs and models belong to the port", wholeNumber(0, 65535), PORT)
    .option('--open', 'open the app in the default browser')
    .action(serve);
}

async function serve(options: { mirror?: string; port: number; open?: boolean }): Promise<void> {
  await serveApp(appFolder(), await readMirror(options.mirror), options);
}
