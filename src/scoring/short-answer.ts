/** EvoSteer's exact match and F1 for answers of a few words. */

import { rstrip, SPACE, SPACE_CHARS, split, strip, WORD_CHARS } from './python-text';
import { lastMatch, splitLines, textAfter } from './reply-text';

export interface ShortAnswerScore {
  /** The answer taken from the reply, which is empty if there was none. */
  prediction: string;
  exactMatch: number;
  f1: number;
}

const CUE = new RegExp(`answer${SPACE}*(?:is|:)${SPACE}*([^\\n]+)`, 'giu');
/** SQuAD deletes only ASCII punctuation. Here every script's goes. */
const PUNCTUATION = new RegExp(`[^${WORD_CHARS}${SPACE_CHARS}]`, 'gu');
const ARTICLES = new Set(['a', 'an', 'the']);
const YES_OR_NO = new Set(['yes', 'no']);
/** HotpotQA gives no part credit between one of these and anything else. */
const ALL_OR_NOTHING = new Set([...YES_OR_NO, 'noanswer']);

/** The best scores over all the answers that count as right. */
export function scoreShortAnswer(reply: string, answers: readonly string[]): ShortAnswerScore {
  const prediction = extractShortAnswer(reply);
  const predicted = normalizedWords(prediction);
  const wholeReply = normalizedWords(reply);
  const score = { prediction, exactMatch: 0, f1: 0 };
  for (const gold of answers.map(normalizedWords)) {
    const goldText = gold.join(' ');
    const isYesOrNo = YES_OR_NO.has(goldText);
    const compared = isYesOrNo ? predicted[0] : predicted.join(' ');
    if (compared && compared === goldText) return { prediction, exactMatch: 1, f1: 1 };
    if (!isYesOrNo) score.f1 = Math.max(score.f1, wordF1(predicted, gold), wordF1(wholeReply, gold));
  }
  return score;
}

function extractShortAnswer(reply: string): string {
  const cue = lastMatch(reply, CUE);
  const line = cue ? lineAtCue(cue) : withoutMarks(splitLines(reply).findLast((text) => strip(text)) ?? '');
  return strip(rstrip(strip(strip(line), `"'`), '.'));
}

/** A cue may stand alone, as in "**Answer:**", with the answer on a later line. */
function lineAtCue(cue: RegExpExecArray): string {
  const saysSomething = (line: string): boolean => strip(line, `"':. \t`) !== '';
  const sameLine = withoutMarks(splitLines(cue[1])[0]);
  if (saysSomething(sameLine)) return sameLine;
  const laterLines = splitLines(textAfter(cue)).map((line) => strip(withoutMarks(line)));
  return laterLines.find(saysSomething) ?? '';
}

function withoutMarks(line: string): string {
  return line.replace(/[*_`]/g, '');
}

function normalizedWords(text: string): string[] {
  return split(text.toLowerCase().replace(PUNCTUATION, '')).filter((word) => !ARTICLES.has(word));
}

function wordF1(predicted: readonly string[], gold: readonly string[]): number {
  const [predictedText, goldText] = [predicted.join(' '), gold.join(' ')];
  if (ALL_OR_NOTHING.has(predictedText) || ALL_OR_NOTHING.has(goldText)) return Number(predictedText === goldText);

  const unmatched = new Map<string, number>();
  for (const word of gold) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of predicted) {
    const left = unmatched.get(word) ?? 0;
    if (left === 0) continue;
    unmatched.set(word, left - 1);
    shared++;
  }
  return shared === 0 ? 0 : (2 * shared) / (predicted.length + gold.length);
}
