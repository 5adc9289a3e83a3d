import { MMLU_SUBJECTS } from '../../benchmarks/mmlu-subjects';

/** Test questions of each of MMLU's subjects, in their order. */
const SIZES = [
  100, 135, 152, 100, 265, 144, 100, 100, 100, 173, 102, 100, 235, 114, 145, 378, 126, 100, 310, 203, 100, 165, 198,
  193, 390, 270, 238, 151, 545, 216, 204, 237, 223, 131, 121, 108, 163, 112, 103, 234, 100, 783, 346, 895, 306, 311,
  324, 282, 1534, 272, 612, 110, 245, 201, 100, 166, 171,
];

export const MMLU_SIZES = Object.fromEntries(MMLU_SUBJECTS.map((subject, index) => [subject, SIZES[index]]));

/** The harness numbers each subject's rows from 0, and our ids count through them all. */
export function firstMmluRow(subject: string): number {
  return SIZES.slice(0, MMLU_SUBJECTS.indexOf(subject)).reduce((total, size) => total + size, 0);
}
