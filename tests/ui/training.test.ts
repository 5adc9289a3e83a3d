import { expect, test } from 'vitest';
import { seedGroups, trainingCurves } from '../../src/ui/runs/training';

const run = (name, value, { step, n = 100, dtype = 'fp32', revision } = {}) => ({
  result: { model: { name, step, dtype }, recipe: { model: { source: { kind: 'hub', id: name, revision } } } },
  measure: { estimate: { value }, n },
});
const checkpoint = (parent, step, value, more) => run(`${parent}/checkpoint-${step}`, value, { step, ...more });

test('a curve orders its steps as numbers, and takes the larger of two runs of one checkpoint', () => {
  const runs = [
    checkpoint('mix', 1000, 0.4),
    checkpoint('mix', 500, 0.9, { n: 10 }),
    checkpoint('mix', 500, 0.3),
    checkpoint('mix', 2000, 0.1, { dtype: 'q4' }),
    checkpoint('other', 500, 0.2),
  ];
  const points = [
    { x: 500, value: 0.3 },
    { x: 1000, value: 0.4 },
  ];
  expect(trainingCurves(runs)).toEqual([{ label: 'mix', points }]);
});

test('Hub revisions named by step make a curve', () => {
  const [{ points }] = trainingCurves(['step3000', 'step1'].map((revision) => run('lab/model', 0.5, { revision })));
  expect(points.map(({ x }) => x)).toEqual([1, 3000]);
});

test('seeds are grouped only within one training and step', () => {
  const runs = [
    checkpoint('mix-seed1', 500, 0.3),
    checkpoint('mix-seed2', 500, 0.4),
    checkpoint('mix-seed3', 500, 0.5),
    checkpoint('mix-seed1', 900, 0.9),
    run('linseed1', 0.1),
    run('linseed2', 0.2),
  ];
  const groups = seedGroups(runs);
  expect(groups.map(({ name }) => name)).toEqual(['mix, step 500']);
  expect(groups[0].mean).toBeCloseTo(0.4);
  expect(groups[0].deviation).toBeCloseTo(0.1);
});
