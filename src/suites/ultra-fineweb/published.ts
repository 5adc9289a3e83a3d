import type { PublishedColumn } from '../../core/task';

type Table = Record<string, readonly [number, number, number]>;

/** The authors' 1.2B models, each trained on about 100B tokens. From Table 2 of their MiniCPM4 report (arXiv:2506.07900). */
const ENGLISH: Table = {
  'ultra-fineweb/mmlu': [28.84, 31.8, 32.24],
  'ultra-fineweb/arc-challenge': [25.17, 34.56, 35.67],
  'ultra-fineweb/arc-easy': [59.18, 69.95, 70.62],
  'ultra-fineweb/commonsenseqa': [34.32, 31.53, 36.45],
  'ultra-fineweb/hellaswag': [42.91, 42.17, 42.76],
  'ultra-fineweb/openbookqa': [22.2, 25.2, 26.2],
  'ultra-fineweb/piqa': [73.29, 72.14, 73.67],
  'ultra-fineweb/siqa': [38.95, 38.13, 39.61],
  'ultra-fineweb/winogrande': [55.64, 55.56, 55.8],
  AverageEnglish: [42.278, 44.56, 45.891],
};

const CHINESE: Table = {
  'ultra-fineweb/ceval': [33.95, 34.17, 34.26],
  'ultra-fineweb/cmmlu': [32.41, 34.93, 36.06],
  AverageChinese: [33.18, 34.55, 35.16],
};

function columns(labels: readonly string[], table: Table): PublishedColumn[] {
  return labels.map((label, index) => ({
    label,
    scores: Object.fromEntries(Object.entries(table).map(([name, scores]) => [name, scores[index]])),
  }));
}

export const PUBLISHED = [
  ...columns(['FineWeb', 'FineWeb-edu', 'Ultra-FineWeb-en'], ENGLISH),
  ...columns(['Chinese-FineWeb', 'Chinese-FineWeb-edu-v2', 'Ultra-FineWeb-zh'], CHINESE),
];
