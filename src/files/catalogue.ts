import type { ModelChoice } from '../core/recipe';

export interface CatalogueModel {
  id: string;
  revision: string;
  title: string;
  summary: string;
  licence: string;
  parameters: number;
  /** Without it, the exact weights. */
  dtype?: string;
  /** Weights and tokenizer together. */
  downloadBytes: number;
  /** Of `model.safetensors`. Enforced on a mirror too, which publishes no checksums. */
  sha256?: string;
}

/** The first is the default. */
export const CATALOGUE: readonly CatalogueModel[] = [
  {
    id: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    title: 'SmolLM2 135M Instruct',
    summary: 'A small chat model, quick on any laptop.',
    licence: 'Apache-2.0',
    parameters: 135e6,
    downloadBytes: 271e6,
    sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
  },
  {
    id: 'HuggingFaceTB/SmolLM2-135M',
    revision: '93efa2f097d58c2a74874c7e644dbc9b0cee75a2',
    title: 'SmolLM2 135M',
    summary: 'The same model before instruction tuning.',
    licence: 'Apache-2.0',
    parameters: 135e6,
    downloadBytes: 271e6,
    sha256: '80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1',
  },
  {
    id: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    title: 'SmolLM2 360M Instruct',
    summary: 'Stronger, and slower.',
    licence: 'Apache-2.0',
    parameters: 362e6,
    downloadBytes: 726e6,
    sha256: 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e',
  },
  {
    id: 'onnx-community/Qwen3-0.6B-ONNX',
    revision: '1e0a4a196ecabdf9a879664110574563d3f372d3',
    title: 'Qwen3 0.6B, 4-bit',
    summary: 'Multilingual, and best on a GPU. Quantised, so its scores differ from published ones.',
    licence: 'Apache-2.0',
    parameters: 596e6,
    dtype: 'q4',
    downloadBytes: 930e6,
  },
  {
    id: 'EleutherAI/pythia-70m',
    revision: 'a39f36b100fe8a5377810d56c3f4789b9c53ac42',
    title: 'Pythia 70M',
    summary: 'The smallest download. Near chance on most tasks.',
    licence: 'Apache-2.0',
    parameters: 70e6,
    downloadBytes: 168e6,
    sha256: 'ebfa4e2f18696ebd83716a0d39fe2c025f2ff8483f72a83ca59c475692fc9d15',
  },
  {
    id: 'openai-community/gpt2',
    revision: '607a30d783dfa663caf39e06633721c8d4cfcd7e',
    title: 'GPT-2',
    summary: 'The baseline from 2019.',
    licence: 'MIT',
    parameters: 124e6,
    downloadBytes: 549e6,
    sha256: '248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707',
  },
];

export function choiceOf({ id, revision, dtype }: CatalogueModel): ModelChoice {
  return { source: { kind: 'hub', id, revision }, ...(dtype && { dtype }) };
}

export const DEFAULT_MODEL: ModelChoice = choiceOf(CATALOGUE[0]);
