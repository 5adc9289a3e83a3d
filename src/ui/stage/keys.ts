export type Action = 'forward' | 'back' | 'blank' | 'replay' | 'end' | 'fullscreen';

/** A clicker's start button sends F5, which would otherwise reload the page and lose both models. */
const KEYS: Record<Action, string[]> = {
  forward: ['pagedown', 'arrowright', 'arrowdown', ' ', 'enter'],
  back: ['pageup', 'arrowleft', 'arrowup'],
  blank: ['b', '.'],
  replay: ['r'],
  end: ['end', 'q'],
  fullscreen: ['f', 'f5'],
};

/** What a key asks for. A number is the room's guess, counted from 0. */
export function actionOf({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): Action | number | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  const pressesControl = (key === ' ' || key === 'Enter') && target instanceof Element && target.closest('button, a');
  if (pressesControl) return undefined;
  if (/^[1-9]$/.test(key)) return Number(key) - 1;
  return (Object.keys(KEYS) as Action[]).find((action) => KEYS[action].includes(key.toLowerCase()));
}
