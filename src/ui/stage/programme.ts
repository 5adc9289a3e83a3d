import * as v from 'valibot';
import { ModelChoiceSchema } from '../../core/recipe';
import { CATALOGUE, choiceOf } from '../../files';
import { withStorage } from '../local-storage';

const KEY = 'pocket-eval stage';
const DEFAULT_MODELS = ['HuggingFaceTB/SmolLM2-135M-Instruct', 'EleutherAI/pythia-70m'];

const ProgrammeSchema = v.object({
  models: v.array(ModelChoiceSchema),
  task: v.string(),
  seconds: v.nullable(v.number()),
  pace: v.picklist(['guess', 'automatic']),
});

/** What a talk shows. It is remembered, since the talk is days after its rehearsal. An empty time field is null. */
type Programme = v.InferOutput<typeof ProgrammeSchema>;

export function recallProgramme(): Programme {
  const stored = withStorage((storage) => storage.getItem(KEY));
  const recalled = v.safeParse(v.pipe(v.string(), v.parseJson(), ProgrammeSchema), stored);
  if (recalled.success) return recalled.output;
  const models = CATALOGUE.filter(({ id }) => DEFAULT_MODELS.includes(id)).map(choiceOf);
  return { models, task: 'starter', seconds: 60, pace: 'guess' };
}

export function rememberProgramme(programme: Programme): void {
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(programme)));
}
