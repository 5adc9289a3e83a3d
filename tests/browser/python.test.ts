import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openPythonPage } from '../support/python-page';

/** In the form of MBPP+'s tests. */
const TESTS = `
import numpy as np
def assertion(out, exp, atol):
    assert not isinstance(exp, np.ndarray)
    assert np.allclose(out, exp, rtol=1e-07, atol=atol)
inputs = [[1], [2]]
results = [2, 3]
for i, (inp, exp) in enumerate(zip(inputs, results)):
    assertion(f(*inp), exp, 1e-6)
`;
const RIGHT = 'def f(x):\n    return x + 1';
const WRONG = 'def f(x):\n    return 2';
const fenced = (code, tag = 'python') => `\`\`\`${tag}\n${code}\n\`\`\`\n`;

let site;
let python;
const run = (reply, tests = TESTS) => python.run({ reply, entryPoint: 'f', tests });

beforeAll(async () => {
  site = await openPythonPage();
  python = await site.runner();
});
afterAll(() => site.close());

test('nothing is loaded before the first program', async () => {
  expect(site.requests.join()).not.toContain('.wasm');
  expect(await run(`Here:\n${fenced(RIGHT)}`)).toEqual({ status: 'passed', code: RIGHT });
  expect(site.requests.filter((url) => url.endsWith('.wasm'))).toEqual([expect.stringMatching(/^\/some\/path\//)]);
});

test('a wrong program is shown its failing test', async () => {
  const detail = 'Test 2 of 2 failed: f(2)\nExpected: 3\nReturned: 2';
  expect(await run(WRONG)).toMatchObject({ status: 'failed', detail });
  expect((await run('def f(x):\n    return 2 / (2 - x)')).detail).toMatch(/f\(2\)\nZeroDivisionError/);
  expect((await run('I cannot help with that.')).status).toBe('no-code');
});

/** Runs many calls of our own Python in one worker. */
async function expectInPython(imports, cases) {
  const checks = cases.map(([call, value]) => `got = ${call}\nassert got == ${value}, (${JSON.stringify(call)}, got)`);
  const { status, detail } = await run('pass', [imports, ...checks].join('\n'));
  expect(status, detail).toBe('passed');
}

test("code is taken from a reply by the protocol's rules", async () => {
  const helper = 'def g():\n    pass';
  const cases = [
    [fenced(WRONG) + fenced(RIGHT) + fenced('print(f(1))'), RIGHT],
    [fenced(RIGHT, '') + fenced(WRONG, 'text'), RIGHT],
    [`${fenced(RIGHT, 'text')}\`\`\`python\n${WRONG}`, RIGHT],
    [`\`\`\`python\n${WRONG}\n\`\`\`python\n${RIGHT}`, RIGHT],
    [fenced(RIGHT) + fenced('def f(x:'), RIGHT],
    [fenced(helper) + fenced('x = "a longer block without any function"'), helper],
    ['  ```py\r\n  f = abs\r\n  ```', 'f = abs'],
    ['Use ```python f = abs``` here', 'f = abs'],
    [`Sure: import os\n${RIGHT}\nIt adds one.\n${'And so on.\n'.repeat(5000)}`, `import os\n${RIGHT}`],
    [`${RIGHT}\nassert f(1) == 5\nprint(f(1))\nx = f(9)\nsys.exit()`, RIGHT],
    [`${RIGHT}\nif __name__ == "__main__":\n    import math\n    input()`, `${RIGHT}\nimport math`],
    [`${helper}\nA = g()\nB = g(A)\nC = g()\nf = lambda: B`, `${helper}\nA = g()\nB = g(A)\nf = lambda: B`],
    [`${helper}\nT = {}\nT.update(g())\nf = T.get`, `${helper}\nT = {}\nT.update(g())\nf = T.get`],
  ];
  const calls = cases.map(([reply, code]) => [`find_code(${JSON.stringify(reply)}, 'f')`, JSON.stringify(code)]);
  await expectInPython('from find_code import find_code', calls);
});

test('the stand-in for allclose gives what NumPy 2.4 does', async () => {
  const close = `
from numpy_stand_in import allclose
from math import inf, nan
def close(a, b):
    try: return allclose(a, b, 1e-7, 1e-6)
    except (TypeError, ValueError): return None`;
  await expectInPython(close, [
    ['close((1.0000001, inf), [1.0, inf])', 'True'],
    ['close(1.00001, 1.0), close(nan, nan), close(1e300, inf)', '(False, False, False)'],
    ['close([1.0], []), close(2, [2.0, 2.0]), close([[1], [1]], [1.0, 1.0])', '(True, True, True)'],
    ['close([1, 2], []), close("a", []), close(None, 1.0), close([1, [1]], 1.0)', '(None, None, None, None)'],
  ]);
});

test('any use of NumPy asks for the real one, even if the program hides the error', async () => {
  expect((await run(`import numpy as np\n${RIGHT}`)).status).toBe('passed');
  expect((await run(`from numpy.linalg import norm\n${RIGHT}`)).status).toBe('needs-numpy');
  expect((await run('def f(x):\n    try: return np.float64(x + 1)\n    except: return 0')).status).toBe('needs-numpy');
});

describe('a program fails alone', () => {
  test.each([
    ['sys.exit', 'import sys\ndef f(x): sys.exit(0)', 'failed', /SystemExit/],
    ['os._exit', 'import os\ndef f(x): os._exit(0)', 'failed', /stopped Python/],
    ['input', 'def f(x): return input()', 'failed', /EOFError/],
    ['a memory hog', 'def f(x): return bytearray(2**31 - 1024)', 'failed', /MemoryError/],
    ['endless recursion', 'def f(x): return f(x)', 'failed', /RecursionError/],
    [
      "recursion past the browser's stack",
      'import sys, functools\nsys.setrecursionlimit(10**6)\n@functools.cache\ndef f(x): return f(x + 1)',
      'out-of-stack',
      /stack/,
    ],
  ])('by %s', async (_, reply, status, detail) => {
    expect(await run(reply)).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  test('by an endless loop, and the next one passes', async () => {
    const impatient = await site.runner(3);
    const [endless, next] = await Promise.all(
      ['def f(x):\n    while True: print(x)', RIGHT].map((reply) =>
        impatient.run({ reply, entryPoint: 'f', tests: TESTS }),
      ),
    );
    expect([endless.status, next.status]).toEqual(['timed-out', 'passed']);
  });
});

test('nothing that a program changes is there for the next', async () => {
  const imports = 'import builtins, js, math, os';
  const litter = `${imports}\nbuiltins.left = math.left = js.left = 1\nos.mkdir('/tmp/left')`;
  const look = "[hasattr(place, 'left') for place in (builtins, math, js)] + [os.path.exists('/tmp/left')]";
  await expectInPython(litter, [[look, '[True] * 4']]);
  await expectInPython(imports, [[look, '[False] * 4']]);
});

test("code reaches neither a local server nor the app's storage, though the page can", async () => {
  const url = new URL('probe', site.page.url()).href;
  await site.page.evaluate(async (url) => {
    await fetch(`${url}-from-page`);
    await new Promise((resolve) => (indexedDB.open('pocket-eval').onsuccess = resolve));
  }, url);

  const attempts = `
import js
from pyodide.ffi import JsException, run_sync
url = '${url}-from-python'
def refused(attempt):
    try: attempt()
    except JsException: return True
    return False
def request():
    xhr = js.XMLHttpRequest.new()
    xhr.open('GET', url, False)
    xhr.send()
def socket():
    opened = js.WebSocket.new(url.replace('http', 'ws'))
    run_sync(js.Promise.new(lambda resolve, reject: setattr(opened, 'onerror', lambda _: reject(js.Error.new()))))`;
  await expectInPython(attempts, [
    ["refused(lambda: run_sync(js.fetch(url, mode='no-cors')))", 'True'],
    ['refused(request), refused(socket)', '(True, True)'],
    ["refused(lambda: js.indexedDB.open('pocket-eval'))", 'True'],
    ["refused(lambda: js.eval('1'))", 'True'],
    ["js.origin, [hasattr(js, name) for name in ('document', 'parent', 'localStorage')]", "('null', [False] * 3)"],
  ]);
  expect(site.requests.filter((path) => path.includes('probe'))).toEqual(['/some/path/probe-from-page']);
});

test('a runtime that cannot be fetched is our failure, and the next program tries again', async () => {
  const runner = await site.runner();
  const job = { reply: RIGHT, entryPoint: 'f', tests: TESTS };
  await site.page.route('**/*.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await expect(runner.run(job)).rejects.toThrow(/Python could not be started.*503/);
  expect((await runner.run(job)).status).toBe('passed');
});
