import { messageOf } from '../../core/errors';
import { estimateParameters } from '../../core/model-shape';
import type { ModelChoice, ModelSource } from '../../core/recipe';
import { CATALOGUE, describeModel, type FileAccess, type ModelDescription, type Precision } from '../../files';

/** A model in the set-up, and what has been learnt of it without fetching its weights. */
export class ChosenModel {
  readonly source: ModelSource;
  dtype = $state<string>();
  description = $state.raw<ModelDescription>();
  error = $state<string>();

  constructor({ source, dtype }: ModelChoice) {
    this.source = source;
    this.dtype = dtype;
  }

  get precision(): Precision | undefined {
    return this.description?.precisions.find(({ dtype }) => !this.dtype || dtype === this.dtype);
  }

  get parameters(): number | undefined {
    const listed = CATALOGUE.find(({ id }) => id === this.source.id)?.parameters;
    return listed ?? (this.description && (this.description.parameters ?? estimateParameters(this.description.config)));
  }

  async describe(base: ModelSource | undefined, access: FileAccess, signal: AbortSignal): Promise<void> {
    this.error = undefined;
    try {
      const description = await describeModel({ source: this.source, base }, access, { signal });
      if (!signal.aborted) this.description = description;
    } catch (thrown) {
      if (signal.aborted) return;
      this.description = undefined;
      this.error = messageOf(thrown);
    }
  }
}
