import { printable } from '../results/format';

const LOG_EVERY_MS = 10_000;
const CLEAR_LINE = '\r\x1b[K';

let hasStatus = false;
let logged = { topic: '', atMs: 0 };

export function clearStatus(): void {
  if (hasStatus) process.stderr.write(CLEAR_LINE);
  hasStatus = false;
}

/** Results, to stdout. Names and texts come from files, so control characters are taken out. */
export function print(text: string): void {
  clearStatus();
  process.stdout.write(`${text.trimEnd().split('\n').map(printable).join('\n')}\n`);
}

/** A line that stays, to stderr. */
export function say(line: string): void {
  clearStatus();
  process.stderr.write(`${printable(line)}\n`);
}

/** Progress: one line that a terminal redraws, and that a log gets when the topic changes and now and then. */
export function showStatus(topic: string, detail = ''): void {
  const line = printable(detail ? `${topic}: ${detail}` : topic);
  if (process.stderr.isTTY) {
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    hasStatus = true;
  } else if (topic !== logged.topic || performance.now() - logged.atMs >= LOG_EVERY_MS) {
    logged = { topic, atMs: performance.now() };
    say(line);
  }
}
