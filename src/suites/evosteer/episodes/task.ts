import type { Verdict } from '../../../core/sample';
import type { Task, TaskContext } from '../../../core/task';
import type { Player } from './agents';
import { play, recordedAgent, type Episode } from './play';

type Description<Row> = Omit<Task<Row>, 'kind' | 'average' | 'run' | 'replay'> &
  Required<Pick<Task<Row>, 'environment'>>;

/** A task whose items are played. Of its metrics, `success` and `reward` are filled in. */
export function episodeTask<Row>(task: Description<Row>, newPlayer: (context: TaskContext) => Player): Task<Row> {
  function grade({ transcript, done, reward }: Episode): Verdict {
    const values: Record<string, number> = { success: reward === 1 ? 1 : 0, reward };
    const metrics = Object.fromEntries(task.metrics.map(({ name }) => [name, values[name]]));
    return { outcome: done ? 'answered' : 'cut-short', metrics, transcript };
  }

  return {
    ...task,
    kind: 'episode',
    average: 'micro',
    async run(item, context) {
      const player = newPlayer(context);
      const verdict = grade(await play(await task.environment(item, context.files), player.agent));
      const { prompt, changes, speechless } = player.report();
      const unparsed = speechless && verdict.outcome !== 'answered';
      return { ...verdict, prompt, ...(unparsed && { outcome: 'unparsed' }), ...(changes?.length ? { changes } : {}) };
    },
    async replay(item, actions, files) {
      return grade(await play(await task.environment(item, files), recordedAgent(actions)));
    },
  };
}
