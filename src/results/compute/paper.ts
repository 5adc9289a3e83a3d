import type { ComputePoint } from './point';

export const PAPER_CREDIT =
  'Yin and Rush, Compute-Constrained Data Selection, 2024 (arXiv:2410.16208). ' +
  'The points were read from the vector figures in the authors’ repository, which give no intervals.';

const DATA_SHARES = [0.025, 0.05, 0.1, 0.25, 0.5, 1];
const ALL_DATA_FLOPS: Record<string, number> = { '7B': 4.593e18, '13B': 8.638e18, '70B': 4.926e19 };
/** A 7B model does the selecting, whatever the size of the trained one. The other methods are drawn as free. */
const SELECTION_FLOPS: Record<string, number> = { Perplexity: 1.531e18, LESS: 8.269e18 };

/** Each method's scores at all but the last of `DATA_SHARES`. On all the data, methods share one score. */
const PANELS = [
  {
    task: 'MMLU',
    size: '7B',
    allData: 47.32,
    scores: {
      Random: [45.18, 45.64, 45.82, 46.26, 46.54],
      BM25: [45.41, 45.84, 46.39, 46.72, 46.91],
      Embedding: [45.67, 45.93, 46.2, 47.12, 47.16],
      Perplexity: [44.96, 46.26, 46.55, 46.79, 46.88],
      LESS: [46.13, 46.45, 46.56, 46.93, 47.17],
    },
  },
  {
    task: 'MMLU',
    size: '13B',
    allData: 55.5,
    scores: {
      Random: [52.96, 53.4, 53.6, 53.92, 54.81],
      BM25: [52.98, 54.19, 54.29, 54.89, 55.19],
      Embedding: [51.76, 54.14, 54.18, 54.25, 55.0],
      Perplexity: [52.4, 54.09, 54.58, 55.1, 55.25],
      LESS: [54.18, 54.37, 54.65, 55.04, 55.35],
    },
  },
  {
    task: 'MMLU',
    size: '70B',
    allData: 70.05,
    scores: {
      Random: [68.6, 69.01, 69.15, 69.3, 69.35],
      BM25: [68.45, 69.15, 69.24, 69.38, 69.5],
      Embedding: [68.85, 69.48, 69.49, 69.51, 69.64],
      Perplexity: [69.38, 69.66, 69.825, 69.83, 69.85],
      LESS: [68.67, 69.33, 69.9, 69.97, 70.0],
    },
  },
  {
    task: 'BBH',
    size: '7B',
    allData: 42.19,
    scores: {
      Random: [39.65, 40.26, 40.63, 41.0, 41.48],
      BM25: [39.94, 40.86, 41.07, 41.51, 41.81],
      Embedding: [40.83, 41.3, 41.51, 41.79, 41.95],
      Perplexity: [40.3, 41.42, 41.81, 41.94, 41.99],
      LESS: [41.14, 41.44, 41.45, 41.72, 42.07],
    },
  },
  {
    task: 'BBH',
    size: '13B',
    allData: 52.78,
    scores: {
      Random: [43.98, 48.39, 49.63, 51.53, 51.61],
      BM25: [49.94, 50.45, 50.58, 51.05, 51.85],
      Embedding: [43.39, 50.79, 51.36, 52.0, 52.5],
      Perplexity: [48.01, 49.26, 49.91, 50.24, 51.9],
      LESS: [44.87, 49.46, 51.05, 52.13, 52.41],
    },
  },
  {
    task: 'BBH',
    size: '70B',
    allData: 71.25,
    scores: {
      Random: [69.0, 69.815, 69.98, 70.26, 70.5],
      BM25: [69.63, 69.83, 69.91, 70.12, 70.74],
      Embedding: [69.91, 70.03, 70.3, 70.37, 70.57],
      Perplexity: [69.12, 70.555, 70.65, 70.945, 71.14],
      LESS: [69.62, 70.63, 70.66, 70.98, 71.235],
    },
  },
  {
    task: 'IFEval',
    size: '7B',
    allData: 32.53,
    scores: {
      Random: [21.52, 23.29, 24.58, 27.27, 27.85],
      BM25: [21.2, 21.86, 22.41, 24.89, 28.1],
      Embedding: [22.29, 23.62, 23.66, 25.08, 27.54],
      Perplexity: [21.44, 23.22, 24.95, 27.23, 29.02],
      LESS: [25.21, 29.02, 30.19, 31.43, 31.92],
    },
  },
];

/** Two irregularities of the figures are kept, so that fits to these points are the paper's. */
function asDrawn(point: ComputePoint, share: number): ComputePoint {
  const { task, size, method, selectionFlops } = point;
  if (size !== '13B') return point;
  if (task === 'BBH' && method === 'Perplexity' && share === 1) return { ...point, score: 52.27 };
  if (method !== 'LESS' || share !== DATA_SHARES[0]) return point;
  const trainingFlops = share * ALL_DATA_FLOPS['7B'];
  return { ...point, trainingFlops, flops: trainingFlops + selectionFlops };
}

export const PAPER_POINTS: readonly ComputePoint[] = PANELS.flatMap(({ task, size, allData, scores }) =>
  Object.entries(scores).flatMap(([method, partScores]) =>
    [...partScores, allData].map((score, index) => {
      const share = DATA_SHARES[index];
      const name = `${method}, ${100 * share}% of the data`;
      const trainingFlops = share * ALL_DATA_FLOPS[size];
      const selectionFlops = SELECTION_FLOPS[method] ?? 0;
      const flops = trainingFlops + selectionFlops;
      const point = asDrawn({ name, task, size, method, trainingFlops, selectionFlops, flops, score }, share);
      // A saved chart or table then carries the credit.
      return { ...point, task: `${task} (Yin and Rush, 2024)` };
    }),
  ),
);
