import { expect } from 'vitest';
import { sampleFiles } from '../../../fixtures/samples.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { casesOf, gradeFiles, tryPython } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('python3');
const game = await loadAssignment('guessing-game');
/** Each hang costs a whole time limit. */
const impatient = { ...game, limits: { ...game.limits, cpuSeconds: 0.3 } };
const edited = (...edits) =>
  sampleFiles('guessing-game', { edits: edits.map(([find, replace]) => ({ find, replace })) });
const lost = (result) =>
  result.steps
    .filter(({ score, maxScore }) => score < maxScore)
    .map(({ id }) => id)
    .join(' ');
const failed = (result) => casesOf(result).filter(({ status }) => status === 'failed');
const wrongPrompt = ['"Guess:\\t"', '"Letter:\\t"'];

test('one bug costs one step, and the carried cases say what they wait on', async () => {
  const result = await gradeFiles(game, edited(wrongPrompt));
  expect(lost(result)).toBe('C');
  expect(result.steps[8].cases[0]).toMatchObject({ status: 'carried', waitsOn: ['get_guess'] });
  expect(lost(await gradeFiles(game, edited(wrongPrompt), { followThrough: false }))).toBe('C I J');
  expect((await gradeFiles(game, edited(wrongPrompt), { steps: ['i'] })).score).toBe(12);
});

test('only the stand-ins that a case needs are used, so a line that the student prints is not lost', async () => {
  const farewellMoved = [
    ['        print("\\nGoodbye.")', '        pass'],
    ['    return reply == "N"', '    if reply == "N":\n        print("\\nGoodbye.")\n    return reply == "N"'],
  ];
  const result = await gradeFiles(game, edited(wrongPrompt, ...farewellMoved), { steps: ['J'] });
  expect([result.score, result.steps[0].cases[0].waitsOn]).toEqual([12, ['get_guess']]);
});

test("text that comes twice is blamed on the second call, though the function is the student's own", async () => {
  const last = '    display_game_state(list(word), misses)';
  const files = edited(['"=" * BORDER_LENGTH', 'BORDER_LENGTH * "="'], [last, `${last}\n${last}  # again`]);
  const [first] = failed(await gradeFiles(game, files, { steps: ['J'] }));
  expect(first.location.source).toContain('# again');
});

test('a file that only crashes or exits earns nothing, not even a rule', async () => {
  for (const source of ['1 / 0', 'raise SystemExit', 'def blank_chars(word):\n    pass'])
    expect((await gradeFiles(game, { 'guessing_game.py': source }, { steps: ['A', 'rules'] })).score, source).toBe(0);
});

test('a function that hangs costs only its own step, though its callers hang too', async () => {
  const hang = ['def blank_chars(word):\n', 'def blank_chars(word):\n    while True: pass\n'];
  const result = await gradeFiles(impatient, edited(hang));
  expect(lost(result)).toBe('A');
  expect(result.steps[8].cases.at(-1)).toMatchObject({ status: 'carried', waitsOn: ['blank_chars'] });
});

test('a second bug is not hidden behind a stand-in', async () => {
  const result = await gradeFiles(game, edited(wrongPrompt, ['Goodbye.', 'Farewell.']));
  expect(lost(result)).toBe('C J');
  expect(result.steps[9].cases[0]).toMatchObject({
    message: expect.stringContaining('Farewell.'),
    waitsOn: ['get_guess'],
  });
});

test('a bug that no written case catches is found in generated games, and shrunk', async () => {
  const result = await gradeFiles(game, edited(['check_guess(word, guess)\n', 'check_guess(word, guess)[:3]\n']));
  expect(failed(result).map(({ name }) => name)).toEqual(['generated games', 'no magic numbers']);
  const { given, dialogue } = failed(result)[0].evidence;
  expect(given[0]).toBe('chance gives mississippi');
  expect(dialogue.map(({ typed }) => typed.toLowerCase())).toEqual([expect.stringMatching(/^[is]$/)]);
});

test('generated cases repeat, and another seed fails a program that has learnt them by heart', async () => {
  const folder = scratch({
    'assignment.yaml':
      'format: 1\ntitle: T\nprograms: [{language: python, main: main.py}]\nreference: {solution: main.py}\nlimits: {cpuSeconds: 0.1}',
    'a.yaml':
      'format: 1\nstep: A\ntitle: T\npoints: 1\ncases: [{name: g, call: f(n), generate: {count: 1, values: {n: 1..100000}}}]',
    'main.py': 'def f(n):\n    return 2 * n\n',
  });
  const seen = async () =>
    (await gradeFiles(folder, { 'main.py': 'def f(n):\n    while True: pass' })).steps[0].cases[0].evidence.action[0];
  const [, n] = /n = (\d+)/.exec(await seen());
  const learnt = { 'main.py': `def f(n):\n    return {${n}: ${2 * n}}.get(n)` };
  expect([(await gradeFiles(folder, learnt)).score, (await gradeFiles(folder, learnt, { seed: 2 })).score]).toEqual([
    1, 0,
  ]);
});

test('a solution stands in as a module does, in JavaScript too', async () => {
  const step = (id, body) => `format: 1\nstep: ${id}\ntitle: T\npoints: 1\ncases: [{name: one, ${body}}]`;
  const source = (prompt) =>
    `const ask = (seen) => { seen.push(require('readline-sync').question('${prompt}')); };\nconst seen = [];\nask(seen);\nconsole.log(seen[0]);`;
  const folder = scratch({
    'assignment.yaml':
      'format: 1\ntitle: T\nprograms: [{language: javascript, main: main.js}]\nreference: {solution: main.js}\nfollowThrough: true',
    'a.yaml': step('A', `call: 'ask([])', transcript: 'Word? <<a>>'`),
    'c.yaml': step('C', 'transcript: "{any}<<c>>\\nc\\n"'),
    'b.yaml': step('B', 'transcript: "Word? <<b>>\\nb\\n"'),
    'main.js': source('Word? '),
  });
  expect(casesOf(await gradeFiles(folder, { 'main.js': source('Say? ') })).map(({ status }) => status)).toEqual([
    'failed',
    'carried',
    'passed',
  ]);
});

test('a program that hangs in every case is graded to the end', async () => {
  const result = await gradeFiles(impatient, edited(['import sys\n', 'import sys\nwhile True: sys.argv\n']));
  expect(new Set(failed(result).map(({ cause }) => cause))).toContain('runs past the time limit');
  expect(result.score).toBeLessThanOrEqual(5);
});

test('results are the same whatever the sandbox, the forking and the number of jobs', async () => {
  const files = edited(wrongPrompt, ['line.strip()', 'line'], ['len(words))', 'len(words) - 1)']);
  const all = [];
  for (const options of [{}, { sandbox: 'off', jobs: 1 }, { fork: false, jobs: 4 }]) {
    all.push({ ...(await gradeFiles(game, files, options)), durationMs: 0, sandbox: '' });
  }
  expect(all.slice(1)).toEqual([all[0], all[0]]);
});

test('a lost case always shows in the score', async () => {
  const folder = scratch({
    'assignment.yaml': 'format: 1\ntitle: T\nprograms: [{language: python, main: main.py}]',
    'a.yaml': 'format: 1\nstep: A\ntitle: T\npoints: 0.01\ncases: [{name: a}, {name: b}, {name: c, exit: 1}]',
  });
  expect(await gradeFiles(folder, { 'main.py': 'pass' })).toMatchObject({ score: 0, maxScore: 0.01 });
});

test('a fault of ours is an error, never a pass or a failure', async () => {
  const [item] = await tryPython('input()', [{ turns: [{ type: { from: '^', answer: 'undefined.x' } }] }]);
  expect(item.status).toBe('error');
});

test('a fault of logic is not charged again where it shows as a slip', async () => {
  const result = await gradeFiles(game, edited(['separator.join(chars)', 'separator.join(chars) + " "']), {
    steps: ['B', 'I'],
  });
  expect([lost(result), result.steps[1].cases[0].status]).toEqual(['B', 'carried']);
});

test("with no case passed, a function of the student's is carried, and one of the starter's is not", async () => {
  const step = (id, body) => `format: 1\nstep: ${id}\ntitle: T\npoints: 1\ncases: [{name: one, ${body}}]`;
  const source = (body, other) =>
    `def f(n):\n    ${body}\ndef given():\n    return f(1)\ndef own():\n    ${other}\nif __name__ == "__main__":\n    print(f(3))\n`;
  const folder = scratch({
    'assignment.yaml':
      'format: 1\ntitle: T\nprograms: [{language: python, main: main.py}]\nreference: {solution: main.py}\nstarter: starter\nfollowThrough: true',
    'a.yaml': step('A', 'call: f(4), returns: 8'),
    'b.yaml': step('B', 'call: given(), returns: 2'),
    'c.yaml': step('C', 'call: own(), returns: 4'),
    'd.yaml': step('D', 'transcript: "6\\n"'),
    'main.py': source('return 2 * n', 'return f(2)'),
    'starter/main.py': source('...', '...'),
  });
  expect(lost(await gradeFiles(folder, { 'main.py': source('pass', 'return f(2)') }))).toBe('A B D');
});
