/** Prints a Markdown table, ready for docs/performance.md. */
export function printTable(header: string[], rows: string[][]): void {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`${lines.join('\n')}\n`);
}

export const times = (ratio: number | undefined): string => (ratio === undefined ? '' : `${ratio.toFixed(2)}x`);
export const percent = (share: number): string => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

export const figure = (value?: number): string => value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';
