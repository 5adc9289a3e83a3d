import type { RunEvent, RunRequest, ScoreRequest } from '../../run/api';

/** A file that the command serves, since Playwright passes only JSON to a page. */
export interface ServedFile {
  name: string;
  url: string;
}

interface ServedInputs {
  /** By the recipe's folder id: each file's URL by its path in the folder. */
  folders?: Record<string, Record<string, string>>;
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
