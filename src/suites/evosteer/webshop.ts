import { webshop as benchmark } from '../../benchmarks/evosteer/webshop';
import type { DataFiles } from '../../core/benchmark';
import { UserError } from '../../core/errors';
import type { Catalogue } from '../../environments/webshop/catalogue';
import { writingPlayer, type Briefing } from './episodes/agents';
import { SUCCESS } from './episodes/play';
import { episodeTask } from './episodes/task';

const briefing: Briefing = {
  rules:
    'You shop in a text web shop. Find the product that fits the instruction, choose its options, and buy it.\n' +
    'An action is search[words] or click[label]. A label is a product code, an option or a button on the page, ' +
    'such as click[Next >], click[< Prev], click[Description] or click[Buy Now].',
  opening: (observation) => `Observation: ${shorten(observation)}`,
  // Every page repeats the instruction, which the opening has given.
  feedback: (observation) =>
    `Observation: ${shorten(observation.replace(/^.*?Instruction: \[SEP\] .*? \[SEP\] /s, ''))}`,
  accept(attempt, admissible) {
    const clicked = admissible.filter((click) => attempt.includes(click)).sort((a, b) => b.length - a.length);
    return clicked.at(0) ?? /search\[[^\]]+\]/.exec(attempt)?.[0];
  },
};

/** ` [SEP] ` costs four tokens or so, and a page has dozens. */
function shorten(page: string): string {
  return page.replaceAll(' [SEP] ', '\n');
}

function packIn(files: DataFiles): Blob {
  const pack = files.supplied('webshop');
  if (pack) return pack;
  throw new UserError(
    'WebShop needs a catalogue pack. In the page, add or make one under "WebShop\'s catalogue". ' +
      'With the command, run "pocket-eval webshop pack" and pass its file as --file webshop=PACK.',
  );
}

/** A run's episodes share one catalogue and its index. */
const catalogues = new WeakMap<Blob, Promise<Catalogue>>();

async function catalogueOf(pack: Blob): Promise<Catalogue> {
  const { Catalogue, readPack } = await import('../../environments/webshop/catalogue');
  const catalogue = catalogues.get(pack) ?? readPack(pack).then((contents) => new Catalogue(contents));
  catalogues.set(pack, catalogue);
  return catalogue;
}

export const webshop = episodeTask(
  {
    id: 'evosteer/webshop',
    title: 'WebShop',
    version: 1,
    protocol: 'thought and action, our prompt, 100 steps',
    benchmark,
    metrics: [SUCCESS, { name: 'reward', label: 'Reward', kind: 'proportion' }],
    approximate:
      'The shop holds part of the official catalogue, and its reward approximates the nouns of a title without the official tagger.',
    cost: { readTokens: 12_000, writtenTokens: 6000 },
    needs: { name: 'webshop', description: 'a catalogue pack, which is made once from the official 5.5 GB.' },
    async prepare(files) {
      const file = packIn(files);
      const { packLabels } = await import('../../environments/webshop/catalogue');
      return packLabels((await catalogueOf(file)).pack, file);
    },
    async environment({ id, row }, files) {
      const { Webshop } = await import('../../environments/webshop');
      return new Webshop(await catalogueOf(packIn(files)), { id, asin: row.asin });
    },
  },
  (context) => writingPlayer(context, briefing),
);
