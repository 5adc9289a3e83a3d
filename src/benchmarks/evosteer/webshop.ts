import * as v from 'valibot';
import type { Benchmark, RemoteFile } from '../../core/benchmark';
import type { GoalRow } from '../../environments/webshop/goal';
import { hubDataset } from '../hosts';
import { publishedSources, TEST_SET_SIZE } from './published';

const RowSchema = v.object({ asin: v.string(), instruction: v.string(), instruction_position: v.number() });

export const webshop: Benchmark<GoalRow> = {
  id: 'evosteer/webshop',
  title: 'WebShop',
  split: 'test',
  expectedRows: TEST_SET_SIZE,
  order: 'file',
  licence: 'MIT; the terms of the product texts are not stated',
  citation: 'Yao et al., 2022 (arXiv:2207.01206)',
  homepage: 'https://webshop-pnlp.github.io',
  sources: publishedSources('webshop', RowSchema),
};

const catalogue = hubDataset('YWZBrandon/webshop-data', 'ce990fff5aee388db2706f07820c578ab68e0453');

/** The official shop's files, of 5 MB, 5.5 GB and 186 MB. Only the catalogue import reads them, as streams. */
export function catalogueSources<Source>(
  open: (file: RemoteFile, name: string) => Source,
): Record<'instructions' | 'products' | 'attributes', Source> {
  const named = (name: string): Source => open(catalogue(name), name);
  return {
    instructions: named('items_human_ins.json'),
    products: named('items_shuffle.json'),
    attributes: named('items_ins_v2.json'),
  };
}
