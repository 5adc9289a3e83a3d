export interface PythonVerdict {
  passed: boolean;
  /** The failing test, or the limit that was hit. */
  detail?: string;
}

/** Runs untrusted code. It rejects only when we, and not the program, are at fault. */
export interface PythonRunner {
  run(program: { code: string; tests: string }): Promise<PythonVerdict>;
}
