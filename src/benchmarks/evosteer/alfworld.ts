import * as v from 'valibot';
import type { Benchmark, Source } from '../../core/benchmark';
import { readGame, type Game } from '../../environments/alfworld/game';
import { decodeText } from '../formats';
import { githubRepo } from '../hosts';
import { publishedSources, TEST_SET_SIZE } from './published';

/** The authors publish the games as a release asset, which browsers cannot read. This repository has them unpacked. */
const games = githubRepo('BaoMutian/alfworld-eval', '137b5bfe04d0fc79ae0d0f5c4097433378438dbc');

/** EvoSteer's rows only name the games: an item's id is its game's path. */
function withGames(source: Source<{ game_type: string }>): Source<Game> {
  return async (files) =>
    Promise.all(
      (await source(files)).map(async ({ id }) => {
        const file = await files.read(games(`alfworld_data/${id}`));
        return { id, row: readGame(JSON.parse(decodeText(file)), id) };
      }),
    );
}

export const alfworld: Benchmark<Game> = {
  id: 'evosteer/alfworld',
  title: 'ALFWorld',
  split: 'valid_unseen',
  expectedRows: TEST_SET_SIZE,
  order: 'file',
  licence: 'MIT',
  citation: 'Shridhar et al., 2021 (arXiv:2010.03768)',
  homepage: 'https://alfworld.github.io',
  sources: publishedSources('alfworld', v.object({ game_type: v.string() })).map(withGames),
};
