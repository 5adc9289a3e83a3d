import { UserError } from '../../core/errors';

export const LIMITS = {
  fileBytes: 64_000_000,
  unpackedBytes: 256_000_000,
  rows: 100_000,
  columns: 500,
  cells: 5_000_000,
  /** Of all prompts, options and answers together. */
  characters: 16_000_000,
};

const UNITS = {
  fileBytes: 'bytes',
  unpackedBytes: 'bytes when unpacked',
  rows: 'rows',
  columns: 'columns',
  cells: 'cells',
  characters: 'characters of prompts and answers',
};

export function checkLimit(limit: keyof typeof LIMITS, amount: number, name: string): void {
  if (amount <= LIMITS[limit]) return;
  const most = `${LIMITS[limit].toLocaleString('en')} ${UNITS[limit]}`;
  throw new UserError(`${name} has more than ${most}, which is the limit. Use a part of it.`);
}
