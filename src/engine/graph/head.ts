import { input, SCORES } from './contract';
import { LINEAR, type Graph, type Node } from './graph';
import { computedTensor } from './tensor';

const SUM_LANES = 8;
/** Times this, a token's number is still exact, and less than any gap between two logits. */
const TINY = 2 ** -100;

/** Operators that treat each token alone and keep the shape [1, tokens, width]. */
const ROW_WISE = new Set([
  LINEAR,
  ...['Add', 'Sub', 'Mul', 'Div', 'Pow', 'Sqrt', 'Cast', 'Clip', 'Tanh', 'Sigmoid', 'Erf', 'Relu'],
  ...['Gelu', 'FastGelu', 'QuickGelu', 'LayerNormalization', 'SimplifiedLayerNormalization'],
  ...['SkipLayerNormalization', 'SkipSimplifiedLayerNormalization'],
]);

/**
 * The logits of the scored rows alone. Rows are picked as early as can be, so that the last layer's MLP is
 * skipped for the others too. `cached` are the values that every row needs in any case.
 */
function scoredLogits(graph: Graph, logits: string, cached: readonly string[]): string {
  const neededWhole = new Set(graph.nodesFor(cached));
  const perToken = graph.dependents(graph.nodesFor([logits]), [input('embeddings')]);
  const copies = new Map<Node, string[]>();
  const narrow = (value: string): string => {
    const name = graph.source(value);
    if (!perToken.has(name)) return name;
    const node = graph.producer(name);
    if (!node || neededWhole.has(node) || !ROW_WISE.has(node.op)) {
      return graph.add('Gather', [name, input('scored_rows')], { axis: 1 });
    }
    let outputs = copies.get(node);
    if (!outputs) {
      outputs = node.outputs.map((output) => output && `pocket/scored/${output}`);
      graph.insert({ ...node, inputs: node.inputs.map(narrow), outputs });
      copies.set(node, outputs);
    }
    return outputs[node.outputs.indexOf(name)];
  };
  return narrow(logits);
}

/**
 * Each row's sum, in as many running sums as PyTorch keeps with AVX2 or NEON. An fp32 sum drops a vocabulary's
 * tiniest terms, so the order shows: over 120 tokens, one running sum lies 0.014 nats from the harness's answer.
 */
function rowSums(graph: Graph, values: string, width: number): string {
  const steps = Math.ceil(width / SUM_LANES);
  const missing = steps * SUM_LANES - width;
  const padded = missing === 0 ? values : graph.add('Pad', [values, graph.integers([0, 0, 0, 0, 0, missing])]);
  // On WebGPU `ReduceSum` adds as a tree, where `Einsum` adds in order.
  const lanes = graph.add('Einsum', [graph.reshape(padded, [-1, steps, SUM_LANES])], { equation: 'rsl->rl' });
  return graph.add('ReduceSum', [lanes, graph.integers([1])]);
}

function rowMaxima(graph: Graph, values: string): string {
  if (graph.opset >= 18) return graph.add('ReduceMax', [values, graph.integers([-1])]);
  return graph.add('ReduceMax', [values], { axes: [-1] });
}

/** Each row's first token whose shifted logit is 0. On WebGPU, `ArgMax` gives integers that only the CPU can cast. */
function bestTokens(graph: Graph, shifted: string, width: number): string {
  const tokens = computedTensor([width], async () => Float32Array.from({ length: width }, (_, token) => token * TINY));
  const ranks = graph.add('Sub', [shifted, graph.constant(tokens)]);
  return graph.add('Abs', [graph.scale(rowMaxima(graph, ranks), 1 / TINY)]);
}

/** Defines `SCORES`. `LogSoftmax` would do, but on WebGPU it runs on the CPU and reads every logit back. */
export function addScores(graph: Graph, allLogits: string, vocabularySize: number, cached: readonly string[]): void {
  const logits = scoredLogits(graph, allLogits, cached);
  const flat = (value: string): string => graph.reshape(value, [-1]);
  const shifted = graph.add('Sub', [logits, rowMaxima(graph, logits)]);
  const logSumExp = graph.add('Log', [rowSums(graph, graph.add('Exp', [shifted]), vocabularySize)]);
  const best = bestTokens(graph, shifted, vocabularySize);
  const picked = graph.add('Gather', [flat(shifted), input('picks')]);
  graph.redefine(SCORES, graph.add('Concat', [picked, flat(logSumExp), flat(best)], { axis: 0 }));
}
