import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { paceFor } from '../../src/engine/plan/pace';
import { PathSet, TokenTree } from '../../src/engine/plan/token-tree';

test('a set of paths answers as the set of their nodes does', () => {
  const sequences = fc.array(fc.array(fc.nat(2), { minLength: 1, maxLength: 8 }), { maxLength: 12 });
  const property = fc.property(sequences, (all) => {
    const [tree, paths, nodes] = [new TokenTree(), new PathSet(), new Set()];
    for (const path of all.map((tokens) => tree.hold(tokens))) {
      expect(path.map((node) => paths.has(node))).toEqual(path.map((node) => nodes.has(node)));
      expect(paths.knownLength(path)).toBe(path.filter((node) => nodes.has(node)).length);
      paths.add(path);
      for (const node of path) nodes.add(node);
      expect(paths.size).toBe(nodes.size);
    }
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['wasm', 1, 384],
  ['wasm', 6, 192],
  ['wasm', 40, 96],
  ['webgpu', 0.1, 1024],
  ['webgpu', 1.5, 256],
])('on %s at %d ms a token, calls settle at %i tokens, and shrink when the device slows', (device, cost, tokens) => {
  const shape = { layers: 2, heads: 4, keyHeads: 2, headSize: 8, vocabularySize: 260 };
  const pace = paceFor({ device, graph: 'packed' }, shape, 1e6, 1);
  const first = pace.limits.tokens;
  const settle = (milliseconds) => {
    for (let call = 0; call < 8; call++) pace.record(pace.limits.tokens, milliseconds * pace.limits.tokens);
    return pace.limits.tokens;
  };
  expect([settle(cost), settle(100)]).toEqual([tokens, first]);
});
