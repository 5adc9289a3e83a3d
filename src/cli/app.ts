import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { UserError } from '../core/errors';

/** The built app, which lies beside the built command. */
export function appFolder(): string {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ '../app/', import.meta.url));
  if (!existsSync(`${folder}command.html`)) throw new UserError('The app is not built. Run npm run build.');
  return folder;
}
