/** Half of the last digit that a link keeps. */
export const ROUNDING = { proportion: 0.00051, loss: 0.00051, perplexity: 0.0051 };
