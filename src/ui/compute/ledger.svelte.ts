import * as v from 'valibot';
import { messageOf } from '../../core/errors';
import { nameOf } from '../../results/build';
import { COST_LABELS, type CostEntries, type CostField, costsOf } from '../../results/compute/costs';
import type { ComputePoint, Costs } from '../../results/compute/point';
import { pointsOfRun } from '../../results/compute/runs';
import { formatCompact } from '../../results/format';
import type { RunRecord } from '../../store';

const STORAGE_KEY = 'pocket-eval compute costs';
const StoredSchema = v.object({
  version: v.literal(1),
  runs: v.record(v.string(), v.record(v.picklist(Object.keys(COST_LABELS)), v.string())),
});

/** Undefined where storage is denied or holds nothing. */
function readStored(): Record<string, CostEntries> | undefined {
  try {
    return v.parse(StoredSchema, JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '')).runs;
  } catch {
    return undefined;
  }
}

/** The method and costs that the user has given each stored run. */
class Ledger {
  #entries = $state.raw(readStored() ?? {});
  /** Storage refused them, so they last only as long as the page. */
  unsaved = $state(false);

  entriesOf({ id, summary }: RunRecord): CostEntries {
    return { size: summary.model && formatCompact(summary.model.parameters), ...this.#entries[id] };
  }

  enter({ id }: RunRecord, field: CostField, text: string): void {
    // Another tab may have written since this one read.
    const latest = (!this.unsaved && readStored()) || this.#entries;
    this.#entries = { ...latest, [id]: { ...latest[id], [field]: text } };
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, runs: this.#entries }));
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
  }

  /** Neither, for a run that has not been given a training cost yet. */
  priceOf(run: RunRecord): { costs?: Costs; problem?: string } {
    const entries = this.entriesOf(run);
    if (!entries.trainingFlops?.trim() && !entries.trainingTokens?.trim()) return {};
    try {
      return { costs: costsOf(entries) };
    } catch (thrown) {
      return { problem: messageOf(thrown) };
    }
  }

  pointsOf(runs: readonly RunRecord[]): ComputePoint[] {
    return runs.flatMap((run) => {
      const { costs } = this.priceOf(run);
      return costs ? pointsOfRun(nameOf(run.summary), run.summary, costs) : [];
    });
  }
}

export const ledger = new Ledger();
