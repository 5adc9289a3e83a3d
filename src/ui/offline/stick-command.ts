import type { ModelSource, Recipe } from '../../core/recipe';

/** Names come from folders and links. One that any shell might read as more than a word is left to the user. */
const word = (text: string, placeholder: string): string => (/^\w[\w./@,-]*$/.test(text) ? text : placeholder);

/** A commit is left out, so that the stick's page finds the model by its plain id. */
function argumentFor(source: ModelSource): string {
  if (source.kind === 'folder') return 'MODEL_FOLDER';
  const { id, revision } = source;
  return word(revision && !/^[0-9a-f]{40}$/.test(revision) ? `${id}@${revision}` : id, 'MODEL');
}

/** The command that adds a recipe's model and tasks to a stick. */
export function stickCommand({ model, tasks }: Recipe): string {
  const options = {
    model: argumentFor(model.source),
    dtype: model.dtype && word(model.dtype, 'DTYPE'),
    tokenizer: model.tokenizer && argumentFor(model.tokenizer),
    base: model.base && argumentFor(model.base),
    tasks: tasks.length > 0 && word(tasks.join(), 'TASKS'),
  };
  const given = Object.entries(options).flatMap(([name, value]) => (value ? `--${name} ${value}` : []));
  return `npm exec pocket-eval -- stick STICK_FOLDER ${given.join(' ')}`;
}
