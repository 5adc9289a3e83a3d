import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

function byHash<T>(values: readonly T[], nameOf: (value: T) => string, seed: number): T[] {
  return values
    .map((value) => ({ value, rank: bytesToHex(sha256(utf8ToBytes(`${seed}:${nameOf(value)}`))) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ value }) => value);
}

/** Groups in the order in which each subject first appears. */
export function groupBySubject<T>(values: readonly T[], subjectOf: (value: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const value of values) {
    const subject = subjectOf(value) ?? '';
    const group = groups.get(subject) ?? [];
    group.push(value);
    groups.set(subject, group);
  }
  return groups;
}

/**
 * The one order of a benchmark for a seed. Subjects take turns, so every start of it is balanced over them, and it
 * depends on ids alone, so a source whose rows come in another order gives the same subsets.
 */
export function seededOrder<T extends { id: string; subject?: string }>(items: readonly T[], seed: number): T[] {
  const subjects = byHash([...groupBySubject(items, (item) => item.subject)], ([subject]) => subject, seed);
  let queues = subjects.map(([, group]) => byHash(group, (item) => item.id, seed));
  const order: T[] = [];
  for (let turn = 0; queues.length > 0; turn++) {
    for (const queue of queues) order.push(queue[turn]);
    queues = queues.filter((queue) => queue.length > turn + 1);
  }
  return order;
}
