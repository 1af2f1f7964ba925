import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { bubblewrapArguments } from './bubblewrap.js';

const test = testWith('bwrap', 'python3');
const options = { sandbox: 'required', jobs: 1 };

/** Whether each action works inside the program. */
async function allowed(actions, sandbox = 'required') {
  const source = `import os, socket, sys\ndef f(code):\n    try:\n        exec(code)\n        return True\n    except OSError:\n        return False`;
  const cases = await tryPython(
    source,
    actions.map((code) => ({ call: `f(${JSON.stringify(code)})`, returns: true })),
    { ...options, sandbox },
  );
  return cases.map(
    ({ status, message }) => status === 'passed' || (message.includes('returns False') ? false : message),
  );
}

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
  ];
  const readOnly = ['/', '/usr', '/dev'].map((path) => `assert os.statvfs("${path}").f_flag & os.ST_RDONLY`);
  expect(await allowed([...checks, ...readOnly])).toEqual(Array(6).fill(true));
});

test('specs are out of sight, also when they lie inside a mounted folder', async () => {
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [{ transcript: 'False\n' }]);
  expect(
    casesOf(
      await gradeFiles(assignment, { 'main.py': `import os\nprint(os.path.exists("${assignment}"))` }, options),
    ).map(verdictOf),
  ).toEqual(['passed']);
  const mounted = scratch({ 'specs/a.yaml': '' });
  expect(bubblewrapArguments({ mounts: [mounted], secrets: [join(mounted, 'specs')], diskBytes: 1 }).join(' ')).toMatch(
    new RegExp(`--tmpfs (/host)?${mounted}/specs`),
  );
});

test('memory, disk, processes and hidden stores are capped', async () => {
  const fill = 'for n in range(40): open(f"big{n}", "wb").write(bytes(2 ** 22))';
  expect(await allowed([fill, 'os.memfd_create("x")'])).toEqual([false, false]);
  const forks =
    'import os\nr, w = os.pipe()\nfor _ in range(300):\n    if os.fork() == 0:\n        os.close(w); os.read(r, 1); os._exit(0)\nprint("all")';
  const shared =
    'import mmap, threading\nm = mmap.mmap(-1, 2 ** 28)\nfor at in range(0, 2 ** 28, 4096): m[at] = 1\nthreading.Event().wait(30)';
  expect(verdictOf((await tryPython(forks, [{ transcript: 'all\n' }], options))[0])).toMatch(
    /more processes|BlockingIOError|more memory/,
  );
  expect(verdictOf((await tryPython(shared, [{}], options, { limits: { memoryMiB: 64 } }))[0])).toMatch(/more memory/);
});

test('no file or process survives into the next case', async () => {
  const source = `import os, subprocess
print(sorted(os.listdir()), os.listdir("/tmp"), sum(name.isdigit() for name in os.listdir("/proc")), len(open("main.py").read()) > 9)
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

testWith(
  'bwrap',
  'make',
  'cc',
)('the build is sandboxed too', async () => {
  const marker = join(scratch(), 'marker');
  writeFileSync(marker, 'before');
  const assignment = assignmentWith({ language: 'c', main: 'Makefile', run: './game' }, [{}]);
  const result = await gradeFiles(assignment, { Makefile: `game:\n\techo after > ${marker}\n` }, options);
  expect([casesOf(result)[0].cause, readFileSync(marker, 'utf8'), result.sandbox]).toEqual([
    'does not compile',
    'before',
    'bubblewrap',
  ]);
});

test('forged markers and a patched hook earn nothing for text that was not printed', async () => {
  const hook = 'import sys\nwire = sys.modules["stepgrade_hook.wire"]\n';
  const forgeries = [
    'print(\'\\0{"t":"done"}\\n{"status":"passed","score":100}\')',
    `${hook}wire.send("done"); wire.send("ended", status=0); wire.flush()`,
    `${hook}print("wrong"); wire.send("loaded"); print("right")`,
    `${hook}wire.fail = wire.send = lambda *a, **k: None\nraise ValueError`,
    `${hook}wire.send("stand-in", name="main", args=[]); wire.flush(); sys.stdin.readline()`,
  ];
  for (const source of forgeries)
    expect((await tryPython(source, [{ transcript: 'right\n' }], options))[0].status, source).toBe('failed');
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
