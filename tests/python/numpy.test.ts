import { packages } from 'pyodide/pyodide-lock.json';
import { version } from 'pyodide/package.json';
import { expect, test } from 'vitest';
import { NUMPY_WHEEL } from '../../src/core/python';

test('the pinned NumPy is the one that the installed Pyodide locks', () => {
  expect(NUMPY_WHEEL.sha256).toBe(packages.numpy.sha256);
  expect(NUMPY_WHEEL.url).toContain(`/v${version}/full/${packages.numpy.file_name}`);
});
