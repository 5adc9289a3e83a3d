const LEAST_SLEEP_SECONDS = 20;

/**
 * Counts time awake. Some systems keep their timers running through sleep, which then shows as one long gap between
 * two readings. A model call blocks this thread too, so a gap counts for no more than a few calls like the last one.
 */
export class AwakeClock {
  private awakeSeconds = 0;
  private lastReadingMs: number;
  private lastCallEndSeconds = 0;
  private longestGapSeconds = 2 * LEAST_SLEEP_SECONDS;

  constructor(private readonly nowMs: () => number = () => performance.now()) {
    this.lastReadingMs = nowMs();
  }

  seconds(): number {
    const readingMs = this.nowMs();
    this.awakeSeconds += Math.min((readingMs - this.lastReadingMs) / 1000, this.longestGapSeconds);
    this.lastReadingMs = readingMs;
    return this.awakeSeconds;
  }

  callEnded(): void {
    const callSeconds = this.seconds() - this.lastCallEndSeconds;
    this.lastCallEndSeconds = this.awakeSeconds;
    // It comes down slowly, since short and long calls take turns.
    this.longestGapSeconds = Math.max(LEAST_SLEEP_SECONDS, 3 * callSeconds, 0.95 * this.longestGapSeconds);
  }
}
