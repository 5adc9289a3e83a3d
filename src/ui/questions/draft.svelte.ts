import type { Remote } from 'comlink';
import type { OpenedTable, Questions, SavedQuestions } from '../../../workers/questions';
import type { Columns } from '../../suites/custom/columns';
import type { AnswerForm } from '../../suites/custom/gold';
import type { HubSplit } from '../../suites/custom/hub';
import type { QuestionSet } from '../../suites/custom/question-set';
import type { Setup } from '../../suites/custom/questions';
import { defaultTemplate } from '../../suites/custom/template';
import { access } from '../live/access.svelte';
import { goTo } from '../router.svelte';
import { plan } from '../setup/plan.svelte';
import { library } from './library.svelte';
import { startWorker } from './worker';

export const KINDS = { choice: 'Multiple choice', free: 'Free answer' };

async function setUpRun(saved: SavedQuestions): Promise<void> {
  await library.add(saved);
  plan.taskIds = [saved.outline.id];
  goTo('new');
}

/** A table on its way to becoming a task, and what the user has chosen about it. `close` it when done. */
export class Draft {
  table = $state.raw<OpenedTable>();
  kind = $state<keyof typeof KINDS>('choice');
  columns = $state<Columns>({ question: '', options: [], answer: '' });
  answerForm = $state<AnswerForm>();
  /** Until it is edited, the template follows the columns. */
  editedTemplate = $state<string>();

  readonly #worker = startWorker();

  readonly setup: Setup = $derived.by(() => {
    const options = this.kind === 'choice' ? [...this.columns.options] : [];
    const columns = { ...this.columns, options };
    const template = this.editedTemplate ?? (this.table ? defaultTemplate(this.table, columns) : '');
    return { columns, template, answerForm: this.answerForm };
  });

  /** What has still to be chosen before there can be a preview. */
  get missing(): string | undefined {
    const { question, options, answer } = this.columns;
    if (!question) return 'Choose the column that holds the question.';
    if (!answer) return 'Choose the column that holds the right answer.';
    if (question === answer) return 'The question and the answer need a column each.';
    if (this.kind === 'choice' && options.length === 0) return 'Tick the columns that hold the options.';
    return undefined;
  }

  async openFile(file: File): Promise<void> {
    const saved = await this.#worker.call((questions) => questions.readSaved(file));
    await (saved ? setUpRun(saved) : this.#open((questions) => questions.openFile(file)));
  }

  openSplit(split: HubSplit): Promise<void> {
    return this.#open((questions) => questions.openSplit(split, access.hub.token));
  }

  listSplits(dataset: string): Promise<HubSplit[]> {
    return this.#worker.call((questions) => questions.listSplits(dataset, access.hub.token));
  }

  preview(setup: Setup): Promise<QuestionSet> {
    return this.#worker.call<QuestionSet>((questions) => questions.preview(setup));
  }

  async use(): Promise<void> {
    await setUpRun(await this.#worker.call((questions) => questions.build(this.setup)));
  }

  close(): void {
    this.#worker.end();
  }

  async #open(read: (questions: Remote<Questions>) => Promise<OpenedTable>): Promise<void> {
    this.table = undefined;
    const table = await this.#worker.call(read);
    const { columns } = table.guess;
    this.columns = columns;
    this.kind = columns.options.length > 0 ? 'choice' : 'free';
    this.answerForm = this.editedTemplate = undefined;
    this.table = table;
  }
}
