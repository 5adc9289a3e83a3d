import { symbol, symbolsFill } from 'd3-shape';

const MARKER_AREA = 56;

/** Shape tells methods apart as well as colour does: in print, and once the colours repeat. */
export function markerPath(index: number): string {
  return symbol(symbolsFill[index % symbolsFill.length], MARKER_AREA)() ?? '';
}
