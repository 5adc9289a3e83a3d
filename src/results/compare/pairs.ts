import type { Sample } from '../../core/sample';
import { countChanges } from '../caveats';
import { countOf, formatCount } from '../format';
import type { TaskResult } from '../schema';
import type { Side } from './types';

export type Pair = Record<Side, Sample>;

export interface Pairing {
  pairs: Pair[];
  /** How the task was posed differently. */
  protocolDifferences: string[];
  /** What else a reader must know. */
  remarks: string[];
}

/** The items of one task that both runs have, in the first run's order. */
export function pairSamples(a: TaskResult, b: TaskResult): Pair[] {
  const byId = new Map(b.samples.map((sample) => [sample.id, sample]));
  return a.samples.flatMap((sample) => {
    const other = byId.get(sample.id);
    return other ? [{ a: sample, b: other }] : [];
  });
}

/** Why two runs of a task cannot be compared at all. */
export function obstacleTo(a: TaskResult, b: TaskResult): string | undefined {
  if (a.info.version !== b.info.version) {
    return `the runs used versions ${a.info.version} and ${b.info.version} of its protocol`;
  }
  const [first, second] = [a, b].map(({ info }) => info.metrics[0].name);
  if (first !== second) return `one run is scored by ${first} and the other by ${second}`;
  if (a.outcomes.pending + b.outcomes.pending > 0) return 'it is awaiting the harness';
  return undefined;
}

export function pairTask(a: TaskResult, b: TaskResult, names: Record<Side, string>): Pairing {
  const [digestA, digestB] = [a.info.data.digest, b.info.data.digest];
  const knownData = digestA !== undefined && digestB !== undefined;
  const sameId = pairSamples(a, b);
  // In other data an id may name another question, so only the text can show that it does not.
  const pairs = sameId.filter(knownData && digestA !== digestB ? isProvenSame : mayBeSame);

  const remarks: string[] = [];
  if (pairs.length < sameId.length) {
    const count = countOf(sameId.length - pairs.length, 'item');
    remarks.push(`${count} left out, as the runs' data differ and the same id may be another question`);
  }
  if (sameId.length < Math.max(a.n, b.n)) {
    remarks.push(
      `compared on the ${countOf(pairs.length, 'item')} shared, of ${formatCount(a.n)} and ${formatCount(b.n)}`,
    );
  }
  remarks.push(...new Set([...a.labels, ...b.labels]));

  // Chat templates make the prompts of two models differ under one protocol.
  const promptsShouldMatch = a.info.kind === 'choice' || !knownData;
  const reworded = promptsShouldMatch ? pairs.filter((pair) => sameText(pair) === false).length : 0;
  const shots = new Set([a, b].flatMap(({ info }) => info.shots ?? []));
  const protocolDifferences = [
    ...(reworded > 0 ? [`the prompts differ on ${countOf(reworded, 'item')}`] : []),
    ...(shots.size > 1 ? [`${a.info.shots} shots against ${b.info.shots}`] : []),
    ...(a.info.protocol !== b.info.protocol ? [`"${a.info.protocol}" against "${b.info.protocol}"`] : []),
    ...onlyIn(departures(a, pairs, 'a'), departures(b, pairs, 'b'), names),
  ];
  return { pairs, protocolDifferences, remarks };
}

export function hasFailed({ a, b }: Pair): boolean {
  return a.outcome === 'failed' || b.outcome === 'failed';
}

function departures({ info }: TaskResult, pairs: readonly Pair[], side: Side): Set<string> {
  const changes = countChanges(pairs.map((pair) => pair[side])).map(([change]) => change);
  return new Set([...info.labels, ...changes]);
}

function onlyIn(a: ReadonlySet<string>, b: ReadonlySet<string>, names: Record<Side, string>): string[] {
  const describe = (own: ReadonlySet<string>, other: ReadonlySet<string>, name: string): string[] => {
    const only = [...own].filter((departure) => !other.has(departure));
    return only.length > 0 ? [`only ${name} has "${only[0]}"${only.length > 1 ? ' and more' : ''}`] : [];
  };
  return [...describe(a, b, names.a), ...describe(b, a, names.b)];
}

/** Undefined if either sample has no text, as after a failure or in a confidential benchmark. */
function sameText({ a, b }: Pair): boolean | undefined {
  const [first, second] = [a, b].map(({ prompt, contexts }) => contexts ?? (prompt === undefined ? [] : [prompt]));
  if (first.length === 0 || second.length === 0) return undefined;
  return sameList(first, second) && sameList(a.continuations ?? [], b.continuations ?? []);
}

function sameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((text, index) => text === b[index]);
}

function mayBeSame({ a, b }: Pair): boolean {
  return a.gold === undefined || b.gold === undefined || a.gold === b.gold;
}

function isProvenSame(pair: Pair): boolean {
  return mayBeSame(pair) && (sameText(pair) ?? hasFailed(pair));
}
