import { constants } from 'node:os';
import { UserError } from '../core/errors';
import { say } from './terminal';

/** npm passes on a signal that the terminal has already sent to both of us. */
const ECHO_MS = 1000;

/** Aborts at Ctrl-C, so that work can stop in good order. A second Ctrl-C ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAtMs = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      if (!controller.signal.aborted) {
        firstAtMs = performance.now();
        say('Stopping.');
        controller.abort(new UserError('The command was stopped before it had finished.'));
      } else if (performance.now() - firstAtMs > ECHO_MS) process.exit();
    });
  }
  return controller.signal;
}
