import { githubRepo } from './hosts';

/** Holds the archives of MMLU and C-Eval as their authors published them. */
export const llamaFactory = githubRepo('thkelper/LLaMA-Factory-PradaLAB', '36097d09ff8271279a3ee22454c211e70e264d3c');
