import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { stepgrade } from '../testing/cli.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

const solution = `function double(items) { items.push(items.length); return 2 * items[0]; }
const name = require('readline-sync').question('Name?\\t');
console.log('Hi ' + name + ', you roll ' + (1 + Math.floor(Math.random() * 6)));
`;

async function lab(step) {
  const cwd = scratch({ 'hi.js': solution });
  const run = (args, input) => stepgrade(args, { cwd, input });
  await run(['init', 'lab', '--solution', 'hi.js']);
  if (step) writeFileSync(join(cwd, 'lab/02-b.yaml'), step);
  return { cwd, run, read: (name) => readFileSync(join(cwd, 'lab', name), 'utf8') };
}

test('a played dialogue is saved with its draws, and is fair to another way of drawing', async () => {
  const { cwd, run, read } = await lab();
  const { stdout } = await run(['record', 'lab', '--name', 'a game', '--draws', '1..6'], 'Kim\n');
  const [roll] = /\d/.exec(stdout);
  expect(read('01-a.yaml')).toContain(
    `draws:\n      - {from: 1..6, pick: [${roll}]}\n    transcript: |\n      Name?{tab}<<Kim>>\n      Hi Kim, you roll ${roll}\n`,
  );
  writeFileSync(
    join(cwd, 'hi.js'),
    solution.replace('1 + Math.floor(Math.random() * 6)', "require('crypto').randomInt(1, 7)"),
  );
  expect((await run(['check', 'lab', 'hi.js'])).status).toBe(0);
});

test('blank cases are filled in, and changed ones updated on request, with comments and layout kept', async () => {
  const head = '\ufeffformat: 1\nstep: B\ntitle:    Spaced  # kept\npoints: 1\ncases:\n';
  const draft = `${head}- name: call   # why\n  call: |\n    items = [4]\n    double(items)\n\n# between\n- {name: game, draws: [{from: 1..6, pick: [2]}], inputs: [no]}\n`;
  const { cwd, run, read } = await lab(draft.replaceAll('\n', '\r\n'));
  await run(['record', 'lab']);
  const filled = draft
    .replace('double(items)\n', 'double(items)\n  returns: 8\n  after: {items: [4, 1]}\n')
    .replace('inputs: [no]', 'transcript: "Name?{tab}<<no>>\\nHi no, you roll 2\\n"');
  expect(read('02-b.yaml')).toBe(filled.replaceAll('\n', '\r\n'));

  writeFileSync(join(cwd, 'lab/solution/hi.js'), solution.replace('2 *', '3 *'));
  expect(await run(['record', 'lab'])).toMatchObject({ status: 1, stdout: expect.stringContaining('-  returns: 8\n') });
  expect(read('02-b.yaml')).toContain('returns: 8');
  await run(['record', 'lab', '--update']);
  expect(read('02-b.yaml')).toBe(filled.replace('returns: 8', 'returns: 12').replaceAll('\n', '\r\n'));
});

test('nothing is recorded from a submission, or from a solution that does not repeat itself', async () => {
  const { cwd, run, read } = await lab();
  const before = read('01-a.yaml');
  expect((await run(['record', 'lab', 'hi.js'])).status).toBe(2);
  writeFileSync(join(cwd, 'lab/solution/hi.js'), 'console.log(process.hrtime())');
  expect((await run(['record', 'lab', '--name', 'clock'])).stderr).toContain('printed something else');
  expect(read('01-a.yaml')).toBe(before);
});

for (const [sample, tools, program] of [
  ['board-game/other', ['python3'], 'main: game_view.py'],
  ['fruit-hangman/java', ['javac'], 'main: Hangman.java'],
  ['string-games/correct', ['cc', 'make'], 'run: ./game'],
]) {
  testWith(...tools)(`init makes a working assignment of ${sample}`, async () => {
    const cwd = scratch();
    await stepgrade(['init', 'lab', '--solution', resolve('fixtures', sample)], { cwd });
    expect(readFileSync(join(cwd, 'lab/assignment.yaml'), 'utf8')).toContain(program);
    expect((await stepgrade(['verify', 'lab'], { cwd })).stdout).toContain('passes 1 of 1 case');
  });
}

test('init copies a bundled assignment, and never writes over a folder', async () => {
  const cwd = scratch();
  await stepgrade(['init', 'mine', '--from', 'flower'], { cwd });
  expect([
    (await stepgrade(['verify', 'mine'], { cwd })).status,
    existsSync(join(cwd, 'mine/.schemas/step.schema.json')),
  ]).toEqual([0, true]);
  expect((await stepgrade(['init', 'mine', '--from', 'flower'], { cwd })).status).toBe(2);
});

test('audit lists by line the mistakes that the cases miss', async () => {
  const { run } = await lab();
  const audit = async () => JSON.parse((await run(['audit', 'lab', '--format', 'json'])).stdout);
  const before = await audit();
  expect(before.survivors).toContainEqual({
    file: 'hi.js',
    line: 3,
    kind: 'changed text',
    before: "'Hi '",
    after: "'Hi X'",
  });
  expect((await run(['audit', 'lab', '--sample', '2'])).stdout).toContain('To find such cases: stepgrade suggest lab');
  await run(['record', 'lab', '--name', 'a game', '--draws', '1..6'], 'Kim\n');
  const after = await audit();
  expect(after.survivors.filter(({ kind }) => kind === 'changed text')).toEqual([]);
  expect(after.caught).toBeGreaterThan(before.caught);
});

testWith('python3')('init provides the data files, and demands no helper file of students', async () => {
  const game = 'import random\nprint(random.choice(open("words.txt").read().split()))';
  const cwd = scratch({
    'sol/game.py': 'import helper\nhelper.play()',
    'sol/helper.py': `def play():\n    ${game.replace('\n', '; ')}`,
    'sol/words.txt': 'fig\npear\nplum\n',
    'sol/notes.txt': 'private',
    'game.py': game,
  });
  await stepgrade(['init', 'lab', '--solution', 'sol'], { cwd });
  expect(readdirSync(join(cwd, 'lab/provided'))).toEqual(['words.txt']);
  expect(readFileSync(join(cwd, 'lab/assignment.yaml'), 'utf8')).toContain('slipCost: 1');
  expect(readFileSync(join(cwd, 'lab/01-a.yaml'), 'utf8')).toContain('from: {file: words.txt}');
  const { score, repairs } = JSON.parse(
    (await stepgrade(['check', 'lab', 'game.py', '--format', 'json'], { cwd })).stdout,
  );
  expect([score, repairs]).toEqual([10, []]);
});

testWith('cc')('init shows why a build failed, and warns of a draw whose range it cannot see', async () => {
  const die = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { printf("%d\\n", rand() % 10); }';
  const cwd = scratch({ 'die.c': die, 'broken.c': die.replace('rand()', 'sides') });
  expect((await stepgrade(['init', 'a', '--solution', 'die.c'], { cwd })).stdout).toContain(
    'range of its draws is not known',
  );
  expect((await stepgrade(['init', 'b', '--solution', 'broken.c'], { cwd })).stdout).toMatch(/broken\.c:3: .*sides/);
});

test('init gives no points for a program that does nothing by itself', async () => {
  const cwd = scratch({ 'half.js': 'function half(n) { return n / 2; }' });
  expect((await stepgrade(['init', 'lab', '--solution', 'half.js'], { cwd })).stdout).toContain('with no case yet');
  expect(existsSync(join(cwd, 'lab/01-a.yaml'))).toBe(false);
});
