/** Rebuilds a test set and compares it with the published one. */

import type { DataFiles } from '../../../core/benchmark';
import { messageOf } from '../../../core/errors';
import { jsonLines } from '../../../benchmarks/formats';
import { firstSource, readRows } from '../../../benchmarks/rows';
import { buildGpqa, isEvoSteersGpqa } from '../gpqa';
import { KINDS, publishedFiles, SetRow, type Kind } from '../../../benchmarks/evosteer/published';
import { chooseTestItems, toPythonJson } from '../../../benchmarks/evosteer/ranking';
import { readUpstream, rebuildTestSet } from '../../../benchmarks/evosteer/upstream';

/** The rows of a file that the user brought. */
export interface NamedRows {
  name: string;
  rows: readonly unknown[];
}

export interface SetCheck {
  kind: Kind;
  status: 'same' | 'differs' | 'unavailable';
  /** One or two sentences on what was compared, and how it came out. */
  finding: string;
  /** Absent where only ids can be rebuilt, and for GPQA, whose text may not be passed on. */
  rows?: SetRow[];
}

type Environment = 'alfworld' | 'webshop';

/** WebShop's test goals are its first 500. */
const WEBSHOP_TEST_GOALS = 500;
const MOST_NAMED = 5;

/** The environments have no one upstream file, so only their ranking is checked. */
export function takesFile(kind: Kind): kind is Exclude<Kind, Environment> {
  return kind !== 'alfworld' && kind !== 'webshop';
}

/** `upstream` replaces the download. */
export async function checkTestSet(kind: Kind, files: DataFiles, upstream?: NamedRows): Promise<SetCheck> {
  try {
    if (kind === 'gpqa_diamond') {
      return isEvoSteersGpqa(await buildGpqa(files))
        ? { kind, status: 'same', finding: 'The set built from your file has the published SHA-256.' }
        : {
            kind,
            status: 'differs',
            finding: 'Your file has all the questions, but their text is not the published one.',
          };
    }
    const published = await readPublishedSet(kind, files);
    if (!takesFile(kind)) return checkRanking(kind, published);
    const rows = rebuildTestSet(kind, upstream?.rows ?? (await readUpstream(kind, files)), upstream?.name);
    return { kind, ...compareRows(rows, published), rows };
  } catch (error) {
    return { kind, status: 'unavailable', finding: messageOf(error) };
  }
}

function readPublishedSet(kind: Kind, files: DataFiles): Promise<SetRow[]> {
  const sources = publishedFiles(kind).map((file) => () => readRows(files, file, jsonLines, SetRow));
  return firstSource(`EvoSteer's ${kind} test set`, sources, files);
}

/** Every published test row. GPQA has none, and EvoSteer built its pool without it. */
export async function readPublishedSets(files: DataFiles): Promise<SetRow[]> {
  const kinds = KINDS.filter((kind) => kind !== 'gpqa_diamond');
  const sets = kinds.map(async (kind) => (await readPublishedSet(kind, files)).map((row) => ({ ...row, kind })));
  return (await Promise.all(sets)).flat();
}

function checkRanking(kind: Environment, published: SetRow[]): SetCheck {
  const ids = published.map(({ source_id }) => ({ source_id }));
  const goals = Array.from({ length: WEBSHOP_TEST_GOALS }, (_, index) => ({ source_id: String(index) }));
  const { status, finding } = compareRows(chooseTestItems(kind, kind === 'webshop' ? goals : ids), ids);
  if (status !== 'same') return { kind, status, finding };
  const scope =
    kind === 'webshop'
      ? `Ranking the ${WEBSHOP_TEST_GOALS} test goals gives the published ids. Their text was not rebuilt.`
      : 'The published games are in rank order. The list of all games is not at hand, so the choice was not rebuilt.';
  return { kind, status, finding: scope };
}

function compareRows(rebuilt: SetRow[], published: SetRow[]): Pick<SetCheck, 'status' | 'finding'> {
  const publishedById = new Map(published.map((row) => [row.source_id, row]));
  const extra = rebuilt.filter(({ source_id }) => !publishedById.has(source_id));
  const fields = new Set<string>();
  const changed = rebuilt.filter((row) => {
    const other = publishedById.get(row.source_id) ?? row;
    const differing = Object.keys({ ...row, ...other }).filter(
      (key) => toPythonJson(row[key]) !== toPythonJson(other[key]),
    );
    for (const field of differing) fields.add(field);
    return differing.length > 0;
  });

  const faults: string[] = [];
  if (rebuilt.length !== published.length) {
    faults.push(`Rebuilding gives ${rebuilt.length} rows, and the published file has ${published.length}.`);
  }
  if (extra.length > 0) faults.push(`Not in the published file: ${nameSome(extra)}.`);
  if (changed.length > 0) faults.push(`Same id, but another ${[...fields].sort().join(' or ')}: ${nameSome(changed)}.`);
  if (faults.length === 0 && rebuilt.some((row, index) => row.source_id !== published[index].source_id)) {
    faults.push('The rows are the same, but their order is not.');
  }
  if (faults.length > 0) return { status: 'differs', finding: faults.join(' ') };
  return { status: 'same', finding: `All ${rebuilt.length} rows equal the published ones, in every field.` };
}

export function nameSome(rows: readonly SetRow[]): string {
  const named = rows.slice(0, MOST_NAMED).map(({ source_id }) => source_id);
  return named.join(', ') + (rows.length > named.length ? ` and ${rows.length - named.length} more` : '');
}
