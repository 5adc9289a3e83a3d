/** What a USB stick's folder holds. The launcher starts with `banner`, by which a stick is known. */
export const STICK = {
  app: 'app',
  mirror: 'mirror',
  models: 'models',
  launcher: 'start.mjs',
  banner: '// Pocket Eval. Run "node start.mjs" to open it without a network.',
};
