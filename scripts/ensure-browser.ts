import { findBrowser } from '../src/cli/find-browser';
import { fail, run } from './shell.js';

function installWithApt(): boolean {
  const apt = (...args: string[]): boolean => {
    const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
    return process.getuid?.() === 0 ? run(command[0], command.slice(1)) : run('sudo', ['-n', ...command]);
  };
  return process.platform === 'linux' && apt('update') && apt('install', '-y', '--no-install-recommends', 'chromium');
}

const installWithPlaywright = (): boolean => run('npx', ['playwright-core', 'install', '--no-shell', 'chromium']);

// The system's package comes first, because it brings the libraries that a bare Linux lacks.
for (const install of [installWithApt, installWithPlaywright]) {
  if (!(await findBrowser())) install();
}
if (!(await findBrowser())) fail('No browser could be installed. Install Chrome, Chromium or Edge, then try again.');
