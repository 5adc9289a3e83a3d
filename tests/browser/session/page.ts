import * as store from '../../../src/store';
import { saveRun } from '../../../src/store/runs';
import { Session } from '../../../src/ui/session';

const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];
const download = async (path) => (await fetch(path)).blob();
const folderOf = async (name) => ({
  name,
  files: Object.fromEntries(await Promise.all(FILES.map(async (file) => [file, await download(`${name}/${file}`)]))),
});
const folders = Promise.all(['one', 'two', 'slow', 'broken'].map(folderOf));

const numbers = Array.from({ length: 6000 }, (_, number) => number);
const sums = numbers.map((n) => `What is ${n} and ${n} more?,${2 * n},${2 * n + 1},A`);
const doubles = numbers.slice(0, 100).map((n) => `What is twice ${n}?,${2 * n}`);
const repeats = numbers.map((n) => sums[n % 50]);
const taskFiles = [
  new File([['question,A,B,answer', ...repeats].join('\n')], 'repeats.csv'),
  new File([['question,A,B,answer', ...sums].join('\n')], 'sums.csv'),
  new File([['question,answer', ...doubles].join('\n')], 'doubles.csv'),
];

const events = [];
const listener = (event) => events.push(event);

async function request({ model = 'one', task = 'sums.csv', subset, settings = {}, ...rest }) {
  const recipe = { model: { source: { kind: 'folder', id: model } }, tasks: [task], subset, settings };
  return { recipe, folders: await folders, taskFiles: taskFiles.filter(({ name }) => name === task), ...rest };
}

const session = new Session();
Object.assign(window, {
  ...{ store, saveRun, Session, session, events, request },
  run: async (options) => session.run(await request(options), listener),
  finished: () => events.flatMap((event) => event.batch?.samples ?? []).length,
});
