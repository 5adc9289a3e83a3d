import { FEWEST_COSTS_TO_FIT, fitLogLine, isMonotonic, type LogLine, paretoFrontier } from '../../stats/frontier';
import { fitSaturatingCurve, type SaturatingCurve } from '../../stats/frontier-curve';
import type { ComputePoint } from './point';
import { parseQuantity } from './quantity';

export interface MethodFit {
  method: string;
  points: ComputePoint[];
  curve?: SaturatingCurve;
}

/** One task at one model size. */
export interface Panel {
  task: string;
  size: string;
  points: ComputePoint[];
  frontier: ComputePoint[];
  line?: LogLine;
  /** The best score, which every curve approaches. */
  ceiling: number;
  /** The largest training cost: the paper's T, in whose units it gives a curve's rate. */
  fullTrainingFlops: number;
  methods: MethodFit[];
  /** Sentences on why a fit is missing or may mislead. */
  notices: string[];
}

export interface BudgetAnswer {
  /** Absent if everything of this size costs more. */
  best?: ComputePoint;
  /** Other affordable points that tie with the best, or whose intervals overlap its own. */
  rivals: ComputePoint[];
}

const LIST = new Intl.ListFormat('en');

/** In order of first appearance. */
export function distinct(points: readonly ComputePoint[], key: 'task' | 'size' | 'method'): string[] {
  return [...new Set(points.map((point) => point[key]))];
}

function noticesOf(methods: readonly MethodFit[], line: LogLine | undefined): string[] {
  const namesOf = (fits: readonly MethodFit[]): string => LIST.format(fits.map(({ method }) => method));
  const unfitted = namesOf(methods.filter(({ curve }) => !curve));
  const falling = namesOf(methods.filter(({ points }) => !isMonotonic(points)));
  const notices: string[] = [];
  if (!line) notices.push(`Too few points on the frontier to fit a line: it takes ${FEWEST_COSTS_TO_FIT}.`);
  if (unfitted) notices.push(`Too few points to fit a curve for ${unfitted}: it takes ${FEWEST_COSTS_TO_FIT} costs.`);
  if (falling) {
    notices.push(`Not monotonic for ${falling}: more compute sometimes scored lower, which no rising curve can show.`);
  }
  return notices;
}

function panelOf(points: ComputePoint[]): Panel {
  const [{ task, size }] = points;
  const frontier = paretoFrontier(points);
  const line = fitLogLine(frontier);
  const ceiling = Math.max(...points.map(({ score }) => score));
  const fullTrainingFlops = Math.max(...points.map(({ trainingFlops }) => trainingFlops));
  const methods = distinct(points, 'method').map((method) => {
    const own = points.filter((point) => point.method === method);
    return { method, points: own, curve: fitSaturatingCurve(own, ceiling) };
  });
  const notices = noticesOf(methods, line);
  return { task, size, points, frontier, line, ceiling, fullTrainingFlops, methods, notices };
}

/** A task's points, smallest model first. Sizes are kept apart, so that size is never read as data quality. */
export function groupBySize(points: readonly ComputePoint[], task: string): ComputePoint[][] {
  const ofTask = points.filter((point) => point.task === task);
  const sizes = distinct(ofTask, 'size').sort((a, b) => (parseQuantity(a) ?? 0) - (parseQuantity(b) ?? 0));
  return sizes.map((size) => ofTask.filter((point) => point.size === size));
}

export function panelsOf(points: readonly ComputePoint[], task: string): Panel[] {
  return groupBySize(points, task).map(panelOf);
}

/** From measured points only: the fits are never extrapolated into an answer. */
export function bestAtBudget({ points, frontier }: Panel, budgetFlops: number): BudgetAnswer {
  const best = frontier.findLast(({ flops }) => flops <= budgetFlops);
  if (!best) return { rivals: [] };
  const rivals = points.filter(
    (point) => point !== best && point.flops <= budgetFlops && (point.high ?? point.score) >= (best.low ?? best.score),
  );
  return { best, rivals };
}
