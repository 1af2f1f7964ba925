import { expect, vi } from 'vitest';
import { bytesOf, textFile, textOf } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import { createRecording } from '../../core/model/recording.js';
import { shellProgram, typing } from '../../testing/shell-program.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap');
const isolations = ['bubblewrap', 'none', ...(process.getuid?.() === 0 ? ['user'] : [])];
const printed = ({ turns }) => turns.map((turn) => turn.printed);
const run = (runner, job = {}, player = typing(), reference = undefined) =>
  runner.run(createJob(job), player, reference);
const read = `ask '{"t":"read"}'; echo "$answer"`;

test('a hook is told of Ctrl-C, the end of input and the date, and no read is recorded after the end', async () => {
  const program = shellProgram(`echo $STEPGRADE_NOW; ${read}; ${read}; ${read}; ${read}`);
  const recording = await run(
    program,
    { now: 7 },
    typing({ line: 'a' }, { signal: 'INT' }, { end: true }, { line: 'b' }),
  );
  expect([printed(recording), recording.ending.kind]).toEqual([['7\n', 'a\n', 'I\n', 'E\nE\n'], 'exited']);
});

test('a program with no hook gets a real signal and a real end of file', async () => {
  for (const isolation of isolations) {
    const script = 'trap "echo caught" INT; read a; trap "" INT; read a; echo $a; cat; read b || echo ended';
    const program = shellProgram(script, { isolation, executable: { hooked: false } });
    const inputs = [{ signal: 'INT' }, { signal: 'INT' }, { line: 'one' }, { line: 'two' }, { end: true }];
    for (let round = 0; round < 2; round++) {
      const recording = await run(program, {}, typing(...inputs));
      expect(printed(recording), isolation).toEqual(['', 'caught\n', '', 'one\n', 'two\n', 'ended\n']);
      expect(recording.ending).toMatchObject({ kind: 'exited', status: 0 });
    }
  }
});

test('a job is run again from fresh files without the statement that starts the program', async () => {
  const program = shellProgram(`echo . >> marks
case $STEPGRADE_JOB in *'"skip":["main:3"]'*) ;; *) send '{"t":"starts","statement":"main:3"}'; ${read};; esac
send '{"t":"loaded"}'; cat marks; send '{"t":"done"}'`);
  const player = vi.fn();
  const recording = await run(program, { call: [] }, player);
  expect([printed(recording), recording.ending.kind, player.mock.calls]).toEqual([['.\n'], 'returned', []]);
});

test('every recording gets the notes and is refined', async () => {
  const executable = { notes: [{ code: 'built' }], refine: async (recording) => ({ ...recording, stderr: 'refined' }) };
  const recording = await run(shellProgram('echo whole', { executable }));
  expect(recording).toMatchObject({ notes: [{ code: 'built' }], stderr: 'refined' });
});

test("a stand-in gets the program's data as it is, but not its code, and its own files come back", async () => {
  const program = shellProgram(`echo new > a.txt; rm gone.txt; echo > other.sh; exec 5>>log
ask '{"t":"stand-in","name":"f","args":[]}'; cat deep/made; echo mine >&5; cat log`);
  const written = { 'deep/made': bytesOf('made\n'), log: bytesOf('theirs\n') };
  const reference = { run: vi.fn(async () => ({ ...createRecording({ kind: 'returned' }), files: written })) };
  const files = { 'a.txt': bytesOf('old'), 'kept.txt': bytesOf('kept'), 'gone.txt': bytesOf('') };
  const recording = await run(program, { standIns: ['f'], files, collectFiles: true }, typing(), reference);
  const texts = (changes) =>
    Object.fromEntries(Object.entries(changes).map(([path, data]) => [path, data && textOf(data)]));
  expect(texts(reference.run.mock.calls[0][0].files)).toEqual({
    'a.txt': 'new\n',
    'kept.txt': 'kept',
    'gone.txt': null,
    log: '',
  });
  expect(printed(recording)).toEqual(['made\ntheirs\nmine\n']);
  expect(texts(recording.files)['deep/made']).toBe('made\n');
  expect((await run(program, {}, typing(), reference)).ending).toMatchObject({ kind: 'crash', frames: [] });
});

test('a program that ends or stops its parent loses that case, and no other', async () => {
  for (const isolation of isolations) {
    // The limit is long, so that only seeing the stop can end the test in time.
    const program = shellProgram('[ -z "$1" ] || { kill -$1 $PPID; sleep 900; }', {
      isolation,
      limits: { cpuSeconds: 900 },
    });
    const kinds = [];
    for (const args of [['KILL'], [], ['STOP'], [], ['USR1']]) kinds.push((await run(program, { args })).ending.kind);
    expect(kinds, isolation).toEqual(['crash', 'exited', 'limit', 'exited', 'crash']);
  }
});

test('a server that fails is our fault only if it does so with no program', async () => {
  const served = (line) => shellProgram('', { executable: { server: { argv: ['sh', '-c', line] } } });
  expect((await run(served('if read job; then exit 1; fi'))).ending.kind).toBe('crash');
  await expect(run(served('echo broken >&2; exit 1'))).rejects.toThrow(/starts programs ended|sandbox ended/);
});

test('a run that needs most of its time gets it, however many others hung', async () => {
  const program = shellProgram('sleep $1', { limits: { cpuSeconds: 0.4 } });
  const kinds = [];
  for (const seconds of ['91', '92', '93', '0.2']) kinds.push((await run(program, { args: [seconds] })).ending.kind);
  expect(kinds).toEqual(['limit', 'limit', 'limit', 'exited']);
});

test('with no sandbox, what a job leaves running is ended before the next', async () => {
  const script = 'if [ -n "$1" ]; then (exec 4<&0; cat <&4 >/dev/null &) ; else sleep 0.05; read a; echo $a; fi';
  const program = shellProgram(script, { isolation: 'none' });
  await run(program, { args: ['leave'] });
  expect(printed(await run(program, {}, typing({ line: 'mine' })))).toEqual(['', 'mine\n']);
});

test("a big folder of the course's is shared read-only, unless a case has a file in it", async () => {
  const files = Array.from({ length: 600 }, (_, index) => ({
    ...textFile(`lib/big/${index}`, 'ours'),
    provided: true,
  }));
  const script = 'ls lib/big | wc -l; cat lib/big/7 lib/own; echo > lib/own; touch lib/big/7 || echo shut';
  const program = shellProgram(script, { files: [...files, textFile('lib/own', ' own ')] });
  for (let round = 0; round < 2; round++) {
    const recording = await run(program, { collectFiles: true });
    expect([printed(recording), Object.keys(recording.files)]).toEqual([['600\nours own shut\n'], ['lib/own']]);
  }
  expect(printed(await run(program, { files: { 'lib/big/7': bytesOf('case') } }))).toEqual(['600\ncase own ']);
});
