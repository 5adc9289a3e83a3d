import { publishable } from '../publishable';
import type { Result } from '../schema';

/** The result file. Never write a result with `JSON.stringify` alone: it may hold confidential text. */
export function toJson(result: Result): string {
  return `${JSON.stringify(publishable(result))}\n`;
}
