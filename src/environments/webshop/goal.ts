import * as v from 'valibot';
import { draw } from './draw';

/** A goal as EvoSteer's test file names it. */
export interface GoalRow {
  asin: string;
  instruction: string;
  /** Among the instructions that people wrote for this product. */
  instruction_position: number;
}

export const GoalSchema = v.object({
  id: v.string(),
  /** The product that the instruction was written for. Another may earn the full reward too. */
  asin: v.string(),
  /** Without the price cap. */
  instruction: v.string(),
  attributes: v.array(v.string()),
  options: v.array(v.string()),
  /** In dollars. The dearest targets have none. */
  priceCap: v.nullable(v.number()),
});
export type Goal = v.InferOutput<typeof GoalSchema>;

const CAPS = Array.from({ length: 99 }, (_, i) => 10 * (i + 1));

/** The larger of two drawn from the next four multiples of 10 above the price. The official draw has no seed. */
export function drawPriceCap(price: number, seed: number, goalId: string): number | null {
  const candidates = CAPS.filter((cap) => cap > price).slice(0, 4);
  if (candidates.length < 2) return null;
  const lot = (cap: number): number => draw(seed, `cap:${goalId}:${cap}`);
  return Math.max(...candidates.sort((a, b) => lot(a) - lot(b)).slice(0, 2));
}

export function instructionText({ instruction, priceCap }: Goal): string {
  return priceCap === null ? instruction : `${instruction}, and price lower than ${priceCap.toFixed(2)} dollars`;
}
