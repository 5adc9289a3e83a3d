import type { Questions } from '../../../workers/questions';
import { WorkerClient } from '../worker-client';

export function startWorker(): WorkerClient<Questions> {
  return new WorkerClient(new Worker(new URL('../../../workers/questions.ts', import.meta.url), { type: 'module' }));
}
