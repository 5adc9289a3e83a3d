/** WebKitGTK isolates a page and still withholds shared memory, and a runtime that is then asked for threads hangs. */
export const canUseThreads = (): boolean => crossOriginIsolated && typeof SharedArrayBuffer === 'function';
