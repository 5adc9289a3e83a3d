import { expose } from 'comlink';
import { messageOf } from '../src/core/errors';
import type { Recipe } from '../src/core/recipe';
import { compareResults, type Comparison } from '../src/results/compare';
import { listFlips, type Flip } from '../src/results/compare/flips';
import { exportResult, type ExportFormat } from '../src/results/export';
import { importResults } from '../src/results/import';
import { makeLink, makeShortLink, type Link, type LinkContent } from '../src/results/link/make';
import { agreementWith } from '../src/results/link/verify';
import type { SharedRun } from '../src/results/link/schema';
import { keepInMemory, readResult, samplesInMemory, saveResult, type RunRecord, type SampleBatch } from '../src/store';

/** A run that storage refused. Page and worker each have their own memory, so it is handed over whole. */
export interface HeldRun {
  run: RunRecord;
  batches: SampleBatch[];
}

/** One stored run, two to compare, or a recipe alone. */
export type Shareable = { runIds: [string] | [string, string] } | { recipe: Recipe };

export interface Links {
  full: Link;
  /** For a QR code, or why there can be none. */
  short: Link | { problem: string };
}

/** Few enough that the page takes them in without a stall. */
const FLIPS_PER_MESSAGE = 500;

let flips: Flip[] = [];

async function contentOf(shareable: Shareable): Promise<LinkContent> {
  if ('recipe' in shareable) return shareable;
  const [a, b] = await Promise.all(shareable.runIds.map(readResult));
  return b ? { a, b } : { result: a };
}

const results = {
  hold: ({ run, batches }: HeldRun) => void keepInMemory(run, batches),

  async compare(ids: readonly string[]): Promise<Comparison> {
    const [a, b] = await Promise.all(ids.map(readResult));
    const comparison = compareResults(a, b);
    flips = listFlips(a, b, comparison);
    return comparison;
  },

  /** The last comparison's next flipped items. Empty when all have been taken. */
  takeFlips: () => flips.splice(0, FLIPS_PER_MESSAGE),

  export: async (id: string, format: ExportFormat) => exportResult(await readResult(id), format),

  /** Gives back the runs that could not be stored. */
  async import(files: File[]): Promise<HeldRun[]> {
    const held: HeldRun[] = [];
    for (const result of await importResults(files)) {
      const run = await saveResult(result);
      if (run.inMemory) held.push({ run, batches: samplesInMemory(run.id) });
    }
    return held;
  },

  async link(shareable: Shareable, address: string): Promise<Links> {
    const content = await contentOf(shareable);
    const full = makeLink(content, address);
    try {
      return { full, short: makeShortLink(content, address) };
    } catch (thrown) {
      return { full, short: { problem: messageOf(thrown) } };
    }
  },

  agreement: async (claim: SharedRun, id: string) => agreementWith(claim, await readResult(id)),
};

export type Results = typeof results;

expose(results);
