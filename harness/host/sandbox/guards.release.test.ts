import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createJob } from '../../core/model/job.js';
import { allowed } from '../../testing/allowed.js';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { shellProgram, typing } from '../../testing/shell-program.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap', 'python3');
const options = { sandbox: 'required', jobs: 1 };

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

test('the disk grows by the size of the files given', async () => {
  const files = [{ path: 'data', data: new Uint8Array(150 * 2 ** 20) }];
  const program = shellProgram('head -c 100M data > copy && wc -c < copy', { files });
  expect((await program.run(createJob(), typing())).turns[0].printed).toBe(`${100 * 2 ** 20}\n`);
});
