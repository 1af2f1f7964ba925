import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { allowed } from '../../testing/allowed.js';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap', 'python3');
const options = { sandbox: 'required', jobs: 1 };

test('a listener on loopback, and marker files, are out of reach only in the sandbox', async () => {
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const folder = scratch({ marker: 'secret' });
  const actions = [
    `socket.create_connection(("127.0.0.1", ${server.address().port}), 2)`,
    `open("${folder}/marker").read()`,
    `open("${folder}/made", "w")`,
  ];
  expect([await allowed(actions), connections, existsSync(join(folder, 'made'))]).toEqual([
    [false, false, false],
    0,
    false,
  ]);
  expect(await allowed(actions, 'off')).toEqual([true, true, true]);
});

test('the system is read-only, the user is not root, and the environment is not ours', async () => {
  process.env.STEPGRADE_TEST_MARKER = 'secret';
  const checks = [
    'assert os.getuid() != 0',
    'assert not any("MARKER" in name for name in os.environ)',
    'open("/tmp/own", "w")',
    'open("/dev/null", "w").write("a"); open("/dev/urandom", "rb").read(1); os.openpty()',
    'import multiprocessing; multiprocessing.Lock(); assert os.path.samefile("/dev/shm", "/tmp")',
  ];
  const readOnly = ['/', '/usr', '/dev', '/host/dev'].map(
    (path) => `assert os.statvfs("${path}").f_flag & os.ST_RDONLY`,
  );
  expect(await allowed([...checks, ...readOnly])).toEqual(Array(9).fill(true));
});

test('specs are out of sight', async () => {
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [{ transcript: 'False\n' }]);
  expect(
    casesOf(
      await gradeFiles(assignment, { 'main.py': `import os\nprint(os.path.exists("${assignment}"))` }, options),
    ).map(verdictOf),
  ).toEqual(['passed']);
});

test('no file or process survives into the next case', async () => {
  const source = `import os, subprocess
print(sorted(os.listdir()), [name for name in os.listdir("/tmp") if not os.path.islink("/tmp/" + name)], sum(name.isdigit() for name in os.listdir("/proc")), len(open("main.py").read()) > 9)
os.makedirs("deep/er"); open("/tmp/left", "w"); open("main.py", "w").write("pass"); os.chmod("deep", 0)
if input() == "stray": subprocess.Popen(["sleep", "30"], start_new_session=True)`;
  const cases = ['files', 'stray', 'files'].map((line) => ({ transcript: `['main.py'] [] 3 True\n<<${line}>>\n` }));
  expect((await tryPython(source, cases, options)).map(verdictOf)).toEqual(['passed', 'passed', 'passed']);
});

test('a link that a program leaves is never followed, to read or to write', async () => {
  const folder = scratch({ marker: 'secret' });
  const source = `import os, shutil\nshutil.rmtree("data"); os.symlink("${folder}", "data"); os.symlink("${folder}/marker", "out.txt")`;
  const item = { files: { 'data/marker': 'ours' }, filesAfter: { 'out.txt': 'secret' } };
  const cases = await tryPython(source, [item, item], options);
  expect(cases.map(({ evidence }) => evidence.actual)).toEqual(['', '']);
  expect(readFileSync(join(folder, 'marker'), 'utf8')).toBe('secret');
});

test('forged frames and a patched hook earn nothing, though the expected text is printed', async () => {
  const forgeries = {
    none: 'pass',
    'a frame with no token': `print('\\0{"t":"exit"}')`,
    'an early end': 'wire.send("done"); print("wrong")',
    'the end of loading': 'print("wrong"); wire.send("loaded"); print("right")',
    'a silenced crash': 'wire.fail = wire.send = lambda *a, **k: None; raise ValueError',
    'a stand-in': 'wire.send("stand-in", name="main", args=[]); wire.flush(); os.read(0, 999)',
  };
  const source = 'import os, sys\nwire = sys.modules["stepgrade_hook.wire"]\nprint("right")\nexec(sys.argv[1])';
  const cases = Object.entries(forgeries).map(([name, code]) => ({
    name,
    args: [code],
    transcript: 'right\n',
    exit: 0,
  }));
  const results = await tryPython(source, cases, options);
  expect(results.map(({ status }) => status)).toEqual(['passed', ...Array(5).fill('failed')]);
  // None may fail only because the hook has changed under it.
  expect(results.map(verdictOf).join()).not.toMatch(/AttributeError|KeyError|NameError/);
});

test('what is expected never enters the process, and hidden cases leave nothing for shown ones', async () => {
  const source = `import gc, sys
def f(word):
    frame, found = sys._getframe(), []
    while frame:
        found.append(repr(frame.f_locals)); frame = frame.f_back
    server = open("/proc/2/stat").read().split()[21]
    return ["EXPECTED"[:4] + "CTED-VALUE" in str(found), server, open("/proc/self/stat").read().split()[0]]`;
  const cases = await tryPython(
    source,
    [
      { call: "f('a')", returns: 'EXPECTED-VALUE', hidden: true },
      { call: "f('b')", returns: 'EXPECTED-VALUE' },
    ],
    options,
  );
  // Each is the first process that its own sandbox started.
  expect(cases.map(({ evidence }) => evidence.actual)).toEqual(
    Array(2).fill(expect.stringMatching(/^\[False, '\d+', '3'\]$/)),
  );
});
