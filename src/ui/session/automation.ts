import { Session } from '.';
import { messageOf, UserError } from '../../core/errors';
import type { Folder } from '../../files';
import { toJson } from '../../results/export/json';
import type { RunEvent, RunInputs, RunRequest, ScoreRequest } from '../../run/api';
import { deleteRun, readResult, type RunRecord } from '../../store';

/** A file that the command serves, since Playwright passes only JSON to a page. */
export interface ServedFile {
  name: string;
  url: string;
}

/** `files` holds each file's URL by its path in the folder. */
export type ServedFolder = Omit<Folder, 'files'> & { files: Record<string, string> };

interface ServedInputs {
  folders?: ServedFolder[];
  supplied?: Record<string, ServedFile>;
  taskFiles?: ServedFile[];
}

type Served<Request> = Omit<Request, keyof ServedInputs | 'responses'> & ServedInputs;

/** `error` is a sentence for the user. Without one, `result` is the result's JSON text. */
export interface CommandOutcome {
  result?: string;
  /** False if the run was stopped first. */
  finished?: boolean;
  error?: string;
}

/** What `command.html` offers as `window.pocketEval`. */
export interface Automation {
  run(request: Served<RunRequest>): Promise<CommandOutcome>;
  score(request: Served<ScoreRequest> & { responses: ServedFile }): Promise<CommandOutcome>;
  stop(): void;
}

declare global {
  interface Window {
    pocketEval: Automation;
    /** The command exposes this before the page loads. It gets every event but `live` and `scores`. */
    onPocketEvalEvent?: (event: RunEvent) => void;
  }
}

const session = new Session();

async function fetchFile({ name, url }: ServedFile): Promise<File> {
  const response = await fetch(url);
  if (!response.ok) throw new UserError(`${name} could not be read: the command answered ${response.status}.`);
  return new File([await response.blob()], name);
}

async function fetchEach<Value>(
  values: Record<string, Value>,
  fileOf: (key: string, value: Value) => ServedFile,
): Promise<Record<string, Blob>> {
  const entries = Object.entries(values).map(async ([key, value]) => [key, await fetchFile(fileOf(key, value))]);
  return Object.fromEntries(await Promise.all(entries));
}

async function fetchInputs({ folders = [], supplied = {}, taskFiles = [] }: ServedInputs): Promise<RunInputs> {
  const fetchFolder = async (folder: ServedFolder): Promise<Folder> => ({
    ...folder,
    files: await fetchEach(folder.files, (name, url) => ({ name, url })),
  });
  return {
    folders: await Promise.all(folders.map(fetchFolder)),
    supplied: await fetchEach(supplied, (_, file) => file),
    taskFiles: await Promise.all(taskFiles.map(fetchFile)),
  };
}

/** The command's bridge is asynchronous, and the outcome must not overtake a sample on its way to the journal. */
let lastDelivery: unknown;
let stopped = false;

function forward(event: RunEvent): void {
  if (event.type !== 'live' && event.type !== 'scores') lastDelivery = window.onPocketEvalEvent?.(event);
}

async function outcomeOf(work: () => Promise<RunRecord | undefined>): Promise<CommandOutcome> {
  stopped = false;
  try {
    const run = await work();
    if (!run) return { finished: false };
    const result = toJson(await readResult(run.id));
    // The journal, not the browser's profile, is the command's memory.
    await deleteRun(run.id).catch(() => undefined);
    return { result, finished: run.status !== 'unfinished' };
  } catch (error) {
    return { error: messageOf(error) };
  } finally {
    await lastDelivery;
  }
}

window.pocketEval = {
  run: ({ folders, supplied, taskFiles, ...request }) =>
    outcomeOf(async () => {
      const inputs = await fetchInputs({ folders, supplied, taskFiles });
      return stopped ? undefined : session.run({ ...request, ...inputs, fresh: true }, forward);
    }),
  score: ({ folders, supplied, taskFiles, responses, ...request }) =>
    outcomeOf(async () => {
      const inputs = await fetchInputs({ folders, supplied, taskFiles });
      return session.score({ ...request, ...inputs, responses: await fetchFile(responses) }, forward);
    }),
  stop() {
    stopped = true;
    session.stop();
  },
};
