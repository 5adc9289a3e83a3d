/** Lets messages and storage events in. A timer would be clamped to 4 ms, and far more in a hidden tab. */
export function yieldToEvents(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
