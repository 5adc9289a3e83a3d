import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './shell.js';

// npm runs this for an install from git, which needs a build, and also for npm exec, which must not wait for one.
const isBuilt = ['dist/app/command.html', 'dist/cli/main.js'].every((path) => existsSync(join(ROOT, path)));
if (!isBuilt && !run('npm', ['run', 'build'])) fail('The app could not be built.');
