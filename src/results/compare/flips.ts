import type { Result } from '../schema';
import { pairSamples, type Pair } from './pairs';
import type { Comparison, Side } from './types';

/** An item on which one run did better, with both answers. */
export interface Flip {
  task: string;
  pair: Pair;
  winner: Side;
}

export function listFlips(a: Result, b: Result, { tasks }: Comparison): Flip[] {
  return tasks.flatMap(({ id: task, flipped }) => {
    const sides = (['a', 'b'] as const).flatMap((side) => flipped[side].map((item) => [item, side] as const));
    const winners = new Map(sides);
    return pairSamples(a.tasks[task], b.tasks[task]).flatMap((pair) => {
      const winner = winners.get(pair.a.id);
      return winner ? [{ task, pair, winner }] : [];
    });
  });
}
