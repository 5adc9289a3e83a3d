import type { Sample } from '../../core/sample';
import { isCloseCall } from './reading';

export const SHOWINGS = {
  all: 'All',
  wrong: 'Wrong',
  right: 'Right',
  close: 'Close calls',
  irregular: 'Cut or failed',
};

export interface SampleFilter {
  show: keyof typeof SHOWINGS;
  /** Empty for any. */
  subject: string;
  text: string;
}

const TESTS: Record<SampleFilter['show'], (sample: Sample) => boolean> = {
  all: () => true,
  wrong: ({ score }) => score !== null && score < 1,
  right: ({ score }) => score === 1,
  close: isCloseCall,
  irregular: ({ outcome, changes }) => outcome === 'failed' || outcome === 'cut-short' || Boolean(changes?.length),
};

export function matcherOf({ show, subject, text }: SampleFilter): (sample: Sample) => boolean {
  const sought = text.trim().toLowerCase();
  const holdsText = ({ id, prompt, response, reasoning, contexts = [], continuations = [] }: Sample): boolean =>
    id.toLowerCase() === sought ||
    [prompt, response, reasoning, ...contexts, ...continuations].some((part) => part?.toLowerCase().includes(sought));
  return (sample) => TESTS[show](sample) && (!subject || sample.subject === subject) && (!sought || holdsText(sample));
}
