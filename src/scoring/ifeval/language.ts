/** Language detection by langdetect 1.0.9's method: naive Bayes on randomly drawn n-grams, here always with seed 0. */
import { PythonRandom } from '../../core/python-random';
import { isUpper } from '../python-text';
import { frequenciesOf, HAN_REPRESENTATIVES, isKnownGram, LANGUAGES } from './language-profiles';

const MAX_CHARACTERS = 10_000;
const TRIALS = 7;
const MAX_DRAWS = 1000;
const DRAWS_PER_CHECK = 5;
const CERTAIN = 0.99999;
const LEAST_PROBABILITY = 0.1;
const SMOOTHING = { mean: 0.5e-4, deviation: 0.05e-4 };

const WEB_ADDRESS = /https?:\/\/[\w.?&~;+=/#-]{1,2076}/g;
const MAIL_ADDRESS = /[\w.-]{1,64}@[\w-]{1,255}[\w.-]{1,255}/g;
const VIETNAMESE_VOWEL_AND_TONE = /[AEIOUYaeiouyÂÊÔâêôĂăƠơƯư](?:\u0300|\u0301|\u0303|\u0309|\u0323)/g;
/** The reference counts the six signs between Z and a as Latin too. */
const LATIN = /[A-z]/g;
const NON_LATIN = /[^\0-\u02ff]/gu;

/** Characters that the profiles count as one. */
const FOLDS: readonly (readonly [RegExp, string])[] = [
  [/[\0-@[-`{-\x7f\xa0«°»\u2000-\u206f]/g, ' '],
  [/ș/g, 'ş'],
  [/ț/g, 'ţ'],
  [/\u06cc/g, '\u064a'],
  [/[\u1ea0-\u1eff]/g, 'ể'],
  [/[\u3040-\u309f]/g, 'あ'],
  [/[\u30a0-\u30ff]/g, 'ア'],
  [/[\u3100-\u312f\u31a0-\u31bf]/g, 'ㄅ'],
  [/[\uac00-\ud7af]/g, '가'],
];

function normalise(text: string): string {
  const prose = text
    .replace(WEB_ADDRESS, ' ')
    .replace(MAIL_ADDRESS, ' ')
    .replace(VIETNAMESE_VOWEL_AND_TONE, (letter) => letter.normalize('NFC'));
  const start = [...prose].slice(0, MAX_CHARACTERS).join('');
  const count = (pattern: RegExp): number => start.match(pattern)?.length ?? 0;
  const mainScript = 2 * count(LATIN) < count(NON_LATIN) ? start.replace(LATIN, '') : start;
  return FOLDS.reduce((folded, [pattern, char]) => folded.replace(pattern, char), mainScript).replace(
    /[\u4e00-\u9fff]/g,
    (han) => HAN_REPRESENTATIVES.get(han) ?? han,
  );
}

/** Runs of one to three characters within a word and the spaces around it, in reading order. */
function knownGrams(text: string): string[] {
  const grams: string[] = [];
  let recent = [' '];
  for (const char of normalise(text)) {
    const previous = recent[recent.length - 1];
    recent = previous === ' ' ? [' ', char] : [...recent.slice(-2), char];
    const isInCapitalWord = isUpper(previous) && isUpper(char);
    if (isInCapitalWord || (previous === ' ' && char === ' ')) continue;
    for (let length = char === ' ' ? 2 : 1; length <= recent.length; length++) {
      grams.push(recent.slice(-length).join(''));
    }
  }
  return grams.filter(isKnownGram);
}

/** Draws n-grams until one language is certain, and returns each language's probability. */
function runTrial(drawGram: () => Float64Array, random: PythonRandom): number[] {
  const smoothing = SMOOTHING.mean + random.gauss() * SMOOTHING.deviation;
  let probabilities = LANGUAGES.map(() => 1 / LANGUAGES.length);
  for (let draw = 0; draw <= MAX_DRAWS; draw++) {
    const frequencies = drawGram();
    probabilities = probabilities.map((probability, language) => probability * (smoothing + frequencies[language]));
    if (draw % DRAWS_PER_CHECK !== 0) continue;
    const total = probabilities.reduce((sum, probability) => sum + probability);
    probabilities = probabilities.map((probability) => probability / total);
    if (Math.max(...probabilities) > CERTAIN) break;
  }
  return probabilities;
}

/** A code such as `en`; `unknown` if no language stands out; undefined if the text has no known n-gram. */
export function detectLanguage(text: string): string | undefined {
  const grams = knownGrams(text);
  if (grams.length === 0) return undefined;
  const random = new PythonRandom(0);
  const decoded: Float64Array[] = [];
  const drawGram = (): Float64Array => {
    const index = random.below(grams.length);
    return (decoded[index] ??= frequenciesOf(grams[index]));
  };
  const trials = Array.from({ length: TRIALS }, () => runTrial(drawGram, random));
  const means = LANGUAGES.map((_, language) => trials.reduce((sum, trial) => sum + trial[language], 0) / TRIALS);
  const best = Math.max(...means);
  return best > LEAST_PROBABILITY ? LANGUAGES[means.indexOf(best)] : 'unknown';
}
