import { expect, test } from 'vitest';
import { proportionInterval, sum } from '../../src/stats/interval';
import { pairedTest } from '../../src/stats/paired';
import { joinEvidence, Tally } from '../../src/stats/tally';
import { seededRandom } from '../support/results';

const TRUE_SCORES = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];

/** Subjects of 100 to 1,500 items, as in MMLU, whose true scores lie up to 0.18 from the centre. */
function makeTask({ subjects, items, average }, centre, random) {
  const sizes = Array.from({ length: subjects }, () => Math.round(100 + 1400 * random() ** 6));
  const rates = sizes.map(() => centre + (subjects > 1 ? 0.36 * (random() - 0.5) : 0));
  const weights = sizes.map((size) => (average === 'micro' ? size : 1));
  const truth = sum([...rates.keys()], (index) => rates[index] * weights[index]) / sum(weights, (weight) => weight);
  const weighting = { average, subjectSizes: { ...sizes } };
  const names = Object.keys(sizes);
  const draw = () => {
    const tally = new Tally(weighting, [0, 1]);
    for (let item = 0; item < subjects * items; item++) {
      tally.add(names[item % subjects], Number(random() < rates[item % subjects]));
    }
    return tally.evidence();
  };
  return { truth, draw };
}

const plain = (items) => ({ subjects: 1, items, average: 'micro' });
const suite = (items, perSubject) => [
  ...Array(8).fill(plain(items)),
  ...[57, 52, 67].map((subjects) => ({ subjects, items: perSubject, average: 'macro' })),
];

test.each([
  ['a plain proportion of 50', [plain(50)]],
  ['a macro mean of 57 subjects, two items each', [{ subjects: 57, items: 2, average: 'macro' }]],
  ['a micro mean of 57 subjects, two items each', [{ subjects: 57, items: 2, average: 'micro' }]],
  ['a micro mean of 57 subjects, one item each', [{ subjects: 57, items: 1, average: 'micro' }]],
  ['a macro mean of 6 subjects, two items each', [{ subjects: 6, items: 2, average: 'macro' }]],
  ['a micro mean of 27 subjects, ten items each', [{ subjects: 27, items: 10, average: 'micro' }]],
  ['a mean of eleven tasks, two items a subject', suite(30, 2)],
  ['a mean of eleven tasks of two items', Array(11).fill(plain(2))],
])('coverage averages 93 to 97 in 100, and is never under 90, for %s', (_, designs) => {
  const random = seededRandom(1);
  const trials = 600;
  const coverages = TRUE_SCORES.map((centre) => {
    const tasks = designs.map((design) => makeTask(design, centre, random));
    const truth = sum(tasks, (task) => task.truth) / tasks.length;
    let covered = 0;
    for (let trial = 0; trial < trials; trial++) {
      const { low, high } = proportionInterval(joinEvidence(tasks.map((task) => task.draw())).measured);
      if (low <= truth && truth <= high) covered += 1;
    }
    return covered / trials;
  });
  const mean = sum(coverages, (coverage) => coverage) / coverages.length;
  expect(mean).toBeGreaterThanOrEqual(0.93);
  expect(mean).toBeLessThanOrEqual(0.97);
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.9);
});

/** The share of races that reach a verdict at any look. `draw` gives one item's difference. */
function shareDecided({
  draw,
  subjectSizes = { all: 1 },
  bounded = true,
  sequential = true,
  items = 2000,
  every = 20,
}) {
  const random = seededRandom(2);
  const subjects = Object.keys(subjectSizes);
  const races = 400;
  let decided = 0;
  for (let race = 0; race < races; race++) {
    const tally = new Tally({ average: 'micro', subjectSizes });
    for (let n = 1; n <= items; n++) {
      const subject = subjects[n % subjects.length];
      tally.add(subject, draw(random, subject));
      if (n % every === 0 && pairedTest(tally.evidence(), { bounded, sequential }).p < 0.05) {
        decided += 1;
        break;
      }
    }
  }
  return decided / races;
}

const flip = (random, up, down) => {
  const roll = random();
  return roll < up ? 1 : roll < up + down ? -1 : 0;
};

test.each([
  ['models that often disagree', { draw: (random) => flip(random, 0.2, 0.2) }],
  ['models that rarely disagree', { draw: (random) => flip(random, 0.01, 0.01) }],
  [
    'models that are better at different subjects',
    {
      subjectSizes: { large: 300, small: 100 },
      draw: (random, subject) => (subject === 'large' ? flip(random, 0.2, 0.1) : flip(random, 0.05, 0.35)),
    },
  ],
  ['a skewed loss', { bounded: false, draw: (random) => -Math.log(1 - random()) - 1 }],
])('run until decided gives at most 5 false verdicts in 100 for equal %s', (_, design) => {
  expect(shareDecided(design)).toBeLessThanOrEqual(0.05);
});

test('the ordinary test holds at one look, and would not at many', () => {
  const design = { draw: (random) => flip(random, 0.2, 0.2), sequential: false, items: 400 };
  expect(shareDecided({ ...design, every: 400 })).toBeLessThanOrEqual(0.07);
  expect(shareDecided(design)).toBeGreaterThan(0.15);
});

test('run until decided finds a gap of six points within 2,000 items', () => {
  expect(shareDecided({ draw: (random) => flip(random, 0.18, 0.12) })).toBeGreaterThan(0.9);
});

test('the ordinary test holds with two items in each of 57 subjects', () => {
  const subjectSizes = Object.fromEntries(Array.from({ length: 57 }, (_, index) => [index, index % 10 ? 150 : 900]));
  const draw = (random) => flip(random, 0.15, 0.15);
  expect(shareDecided({ draw, subjectSizes, sequential: false, items: 114, every: 114 })).toBeLessThanOrEqual(0.07);
});
