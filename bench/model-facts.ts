import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Model } from '../src/core/model';
import type { JsonObject } from '../src/core/model-files';
import { estimateParameters, modelShape } from '../src/core/model-shape';
import { SettingsSchema } from '../src/core/recipe';
import { TokenTree, type TokenNode } from '../src/engine/plan/token-tree';
import { chatFormat } from '../src/engine/text/chat';
import { toSequences } from '../src/engine/text/sequences';
import { ModelTokenizer } from '../src/engine/text/tokenizer';
import type { ItemWork } from './lab/work';

export interface ModelFacts {
  text: Pick<Model, 'window' | 'countTokens' | 'chatPrompt'>;
  weightBytes: number;
  /** The products that the work needs if each distinct token is computed once. `promptsCached` leaves prompts out. */
  operations(work: ItemWork[], promptsCached?: boolean): number;
}

/** For a model with a tied head, from its folder. */
export function readModelFacts(folder: string): ModelFacts {
  const json = (name: string): JsonObject =>
    existsSync(join(folder, name)) ? JSON.parse(readFileSync(join(folder, name), 'utf8')) : {};
  const [config, tokenizerConfig] = [json('config.json'), json('tokenizer_config.json')];
  const tokenizer = new ModelTokenizer({
    config,
    tokenizerConfig,
    tokenizer: json('tokenizer.json'),
    generationConfig: {},
  });
  const chat = chatFormat(tokenizerConfig, v.parse(SettingsSchema, {}));
  const { layers, hiddenSize, heads, keyHeads, headSize, vocabularySize, positions } = modelShape(config);
  const parameters = estimateParameters(config);
  const head = vocabularySize * hiddenSize;
  // Past the last layer's attention, only scored rows are computed.
  const scoredOnly = head + (parameters - head) / layers - hiddenSize * (heads + 2 * keyHeads) * headSize;
  const forToken = ({ position }: TokenNode): number =>
    parameters - scoredOnly + 2 * layers * heads * headSize * (position + 1);

  return {
    text: {
      window: positions,
      countTokens: (text) => tokenizer.encode(text).length,
      chatPrompt: (messages) => chat?.(messages),
    },
    weightBytes: 4 * parameters,
    operations(work, promptsCached = false) {
      const tree = new TokenTree();
      const [fed, scored] = [new Set<TokenNode>(), new Set<TokenNode>()];
      const add = (tokens: number[], rows: number): void => {
        const path = tree.hold(tokens);
        for (const node of promptsCached ? path.slice(-rows) : path) fed.add(node);
        for (const node of path.slice(-rows)) scored.add(node);
      };
      for (const item of work) {
        if ('requests' in item) {
          for (const sequence of toSequences(item.requests, tokenizer, positions))
            add(sequence.tokens.slice(0, -1), sequence.scored);
        } else {
          add(
            [...tokenizer.encode(item.prompt.text), ...Array<number>(item.maxNewTokens - 1).fill(-1)],
            item.maxNewTokens,
          );
        }
      }
      return 2 * ([...fed].reduce((sum, node) => sum + forToken(node), 0) + scored.size * scoredOnly);
    },
  };
}
