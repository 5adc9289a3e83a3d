import { messageOf } from '../core/errors';

/** Work that the user started: whether it is going on, and why it last failed. */
export class Attempt {
  busy = $state(false);
  error = $state<string>();

  async run(work: () => Promise<void> | void): Promise<void> {
    this.busy = true;
    this.error = undefined;
    try {
      await work();
    } catch (thrown) {
      this.error = messageOf(thrown);
    } finally {
      this.busy = false;
    }
  }
}
