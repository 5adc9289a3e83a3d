import { expose } from 'comlink';
import { persist, request, type Reply } from '../src/files/request';
import { checkLimit } from '../src/suites/custom/limits';
import { listHubSplits, readHubSplit, type HubSplit } from '../src/suites/custom/hub';
import { questionSetFile, readQuestionSetFile, type QuestionSet } from '../src/suites/custom/question-set';
import { buildQuestionSet, guessSetup, readQuestionTable, type Setup } from '../src/suites/custom/questions';
import type { Table } from '../src/suites/custom/table';
import { outlineOf, type Outline } from '../src/suites/custom/task';

export interface OpenedTable extends Pick<Table, 'name' | 'columns'> {
  rows: number;
  guess: Setup;
}

export interface SavedQuestions {
  outline: Outline;
  /** What the runner and the command take. */
  file: File;
}

const PREVIEWED = 3;

/** The table stays here, since a large one would stall the page. */
let table: Table;

function open(read: Table): OpenedTable {
  table = read;
  return { name: table.name, columns: table.columns, rows: table.rows.length, guess: guessSetup(table) };
}

const hubWith =
  (token?: string) =>
  async (url: string): Promise<Reply['body']> =>
    (await persist(() => request(url, {}, { token }), {})).body;

const toSaved = (set: QuestionSet): SavedQuestions => ({ outline: outlineOf(set), file: questionSetFile(set) });

const questions = {
  /** Undefined unless the file is a set that was downloaded before, which needs no more choices. */
  async readSaved(file: File): Promise<SavedQuestions | undefined> {
    checkLimit('fileBytes', file.size, file.name);
    const set = await readQuestionSetFile(file);
    return set && toSaved(set);
  },

  openFile: async (file: File) => open(await readQuestionTable(file)),
  listSplits: (dataset: string, token?: string) => listHubSplits(dataset, hubWith(token)),
  openSplit: async (split: HubSplit, token?: string) => open(await readHubSplit(split, hubWith(token))),

  /** Checks every row, and gives the first few. */
  preview(setup: Setup): QuestionSet {
    const set = buildQuestionSet(table, setup);
    set.entries.splice(PREVIEWED);
    return set;
  },

  build: (setup: Setup) => toSaved(buildQuestionSet(table, setup)),
};

export type Questions = typeof questions;

expose(questions);
