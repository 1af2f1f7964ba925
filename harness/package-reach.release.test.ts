/** Code can work as source and fail in the bundle. So all of the installed package is reached here, at least once. */
import { appendFileSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { create } from 'tar';
import { afterAll, expect } from 'vitest';
import { formats } from './core/report/index.js';
import { layouts } from './course/intake/layouts/index.js';
import { languages } from './languages/index.js';
import { start } from './testing/classes.js';
import { packedCopy } from './testing/packed.js';
import { ownRedis } from './testing/redis.js';
import { scratch } from './testing/scratch.js';
import { testWith } from './testing/tools.js';
import { zipped } from './testing/zip.js';

const hello = 'print("Hello")\n';
const suite = 'import unittest, hello\nclass T(unittest.TestCase):\n    def test_it(self): self.assertTrue(hello)\n';
const inC = '#include <stdio.h>\nint main(void) { puts("Hello"); }\n';
/** For each language: its main file, the source, and what else the spec must say. */
const programs = {
  python: ['hello.py', hello],
  javascript: ['hello.js', 'require("readline-sync");\nconsole.log("Hello");\n'],
  typescript: ['hello.ts', 'const word: string = "Hello";\nconsole.log(word);\n'],
  c: ['hello.c', inC],
  cpp: ['hello.cpp', inC],
  java: ['Hello.java', 'class Hello { public static void main(String[] a) { System.out.println("Hello"); } }\n'],
  command: ['hello.sh', 'echo Hello\n', { run: 'sh hello.sh' }],
};
/** For each layout, a download with one student's work. */
const downloads = {
  folders: { 'student-01/hello.py': hello },
  canvas: { 'student01_101_9_hello.py': hello },
  moodle: { 'student-01_101_assignsubmission_file/hello.py': hello },
  blackboard: { 'Lab_student-01_attempt_2031-03-04-09-15-00_hello.py': hello },
  brightspace: { '101-9 - student-01 - Mar 4, 2031 915 AM/hello.py': hello },
  gradescope: {
    'submission_metadata.yml': "submission_1:\n  :submitters:\n  - :name: student-01\n    :sid: '101'\n",
    'submission_1/hello.py': hello,
  },
};
const scoreIn = {
  text: /2 of 2/,
  json: /"score": 2/,
  html: /<html/,
  junit: /<testsuites/,
  tap: /^ *ok 1/m,
  gradescope: /"score": 2/,
  classroom50: /"max-score": 2/,
  github: /2 of 2/,
};

/**
 * Each is a command, what it must print, and 'stays' if it runs until it is stopped. They run in order, in one folder.
 * A new command, or a new module that is loaded lazily, needs a line here.
 */
const uses = (redis) => [
  ['list', /guessing-game/],
  ['doctor python', /Python/],
  ['play python', /Hello/],
  ['init made --solution python/solution/hello.py', /made/],
  ['record made --name first', /Saved "first"/],
  ['trace python python/solution --case greets', /print\("Hello"\)/],
  ['import tests --out imported --solution python/solution/hello.py', /passes 1 of 1/],
  ['audit python', /catch (\d+) of \1/],
  ['export student python --out student.zip', /Wrote/],
  ['export gradescope python --out autograder.zip', /Wrote/],
  ['export web python --out check.html', /Wrote/],
  ['export web typescript --out check.html', /Wrote/],
  ['check python python/solution --watch', /2 of 2[\s\S]*Watching/, 'stays'],
  ['-- check python python/solution', /2 of 2/],
  ['check python hello.tgz', /2 of 2/],
  ['grade python zips --out zip-grades', /1 of 1 /],
  ['grade python tars.zip --out tar-grades', /1 of 1 /],
  ['check python folders.zip', /2 of 2/],
  ...Object.keys(languages).map((id) => [`check ${id} ${id}/solution`, /\b(\d) of \1\b/]),
  ...Object.keys(languages).map((id) => [`verify ${id}`, /passes (\d) of \1/]),
  ...Object.keys(formats).map((name) => [`check python python/solution --format ${name}`, scoreIn[name]]),
  ...Object.keys(layouts).map((name) => [`grade python ${name}.zip --out ${name}-grades`, /1 of 1 /]),
  ['suggest python', /written cases catch (\d+) of \1/],
  ['suggest python --class folders-grades', /Searched the work of 1 student/],
  ['adjust folders-grades student-01 --score 1 --why late', /student-01: 2 → 1/],
  ['similar folders-grades', /Compared 1 submission/],
  ...['canvas', 'moodle', 'brightspace'].map((site) => [`feedback ${site}-grades --for ${site}`, /with 1 file/]),
  ['grade marked folders.zip --out marked-grades', /1 is unmarked/],
  ['mark marked-grades student-01 --as ta-1', /no score → 3/],
  ['course .', /1 student, 1 assignment/],
  ['review folders-grades', /Open http:\/\/127\.0\.0\.1/, 'stays'],
  [`worker --queue ${redis}`, /Waiting for jobs/, 'stays'],
  [`grade python folders.zip --out queued --queue ${redis}`, /1 of 1 /],
];

/** An assignment for each language, with a rule that needs its grammar, and a zip for each layout. */
async function workFolder() {
  const files = {};
  for (const [language, [main, source, more]] of Object.entries(programs)) {
    const rule = { message: 'Write something.', require: { [language]: { kind: 'identifier' } } };
    const cases = [{ name: 'greets', transcript: 'Hello\n' }];
    if (languages[language].grammar) cases.push({ name: 'has a name', rule });
    const head = {
      format: 1,
      title: 'Lab',
      programs: [{ language, main, ...more }],
      reference: { solution: 'solution' },
    };
    files[`${language}/assignment.yaml`] = JSON.stringify(head);
    files[`${language}/a.yaml`] = JSON.stringify({ format: 1, step: 'A', title: 'All', points: 2, cases });
    files[`${language}/solution/${main}`] = source;
  }
  for (const [name, download] of Object.entries(downloads)) files[`${name}.zip`] = await zipped(download);
  files['hello.tgz'] = create({ sync: true, gzip: true, cwd: scratch({ 'hello.py': hello }) }, ['hello.py']).read();
  files['tars.zip'] = await zipped({ 'student-01/hello.tgz': files['hello.tgz'] });
  files['zips/student-01.zip'] = files['folders.zip'];
  files['marked/assignment.yaml'] = 'format: 1\ntitle: Style\nprograms: [{language: python, main: hello.py}]\n';
  files['marked/a.yaml'] = 'format: 1\nstep: style\ntitle: Style\npoints: 3\nrubric: []\n';
  files['course.yaml'] = 'format: 1\ntitle: CS1\ngroups: [{name: labs, weight: 100, grades: [folders-grades]}]\n';
  files['tests/test_hello.py'] = suite;
  files['late/policy.json'] = '{}';
  files['late/results.json'] = '{"score": 2, "output": "", "extra_data": {"graded": true}}';
  return scratch(files);
}

/** A folder that has vitest, which is not beside stepgrade. */
function workWithVitest() {
  const folder = scratch({
    'lab/assignment.yaml': '{format: 1, title: Lab, programs: [{language: javascript, main: half.js}]}',
    'lab/a.yaml': '{format: 1, step: A, title: All, points: 1, suite: half.test.js}',
    'lab/half.test.js': `import { expect, it } from 'vitest'; import { half } from './half.js';
      it('halves', () => expect(half(4)).toBe(2));`,
    'half.js': 'export const half = (n) => n / 2;',
  });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  return folder;
}

/** Makes each of Node's chunks in `dist` note that it has been loaded. Gives a function that lists the others. */
function watchChunks(dist) {
  const log = join(scratch({ log: '' }), 'log');
  // review.js is for a page, and check.js is one function, which every check runs.
  const chunks = readdirSync(dist).filter((name) => /^(?!(review|check)\.js$).*\.c?js$/.test(name));
  for (const name of chunks)
    appendFileSync(join(dist, name), `\nrequire('fs').appendFileSync(${JSON.stringify(log)}, '${name}\\n');`);
  expect(chunks).toContain('cli.js');
  return () => chunks.filter((name) => !readFileSync(log, 'utf8').split('\n').includes(name));
}

const { installed, shellIn, remove } = packedCopy();
afterAll(remove);

const tools = ['git', 'bwrap', 'python3', 'cc', 'c++', 'javac', 'redis-server'];

testWith(...tools)('every command, language, layout, format and chunk works in the installed package', async () => {
  const { project } = await installed();
  const modules = join(project, 'node_modules');
  const unreached = watchChunks(join(modules, 'stepgrade/dist'));
  const cwd = await workFolder();
  const shell = await shellIn(cwd);
  const withVitest = workWithVitest();
  expect((await shell(`cd '${withVitest}'; stepgrade check lab half.js`)).all).toContain('1 of 1');
  for (const peer of ['bullmq', 'ioredis', 'vitest']) symlinkSync(resolve('node_modules', peer), join(modules, peer));
  const all = uses(await ownRedis());
  for (const [command, prints, stays] of all) {
    if (stays)
      await start(['-c', `cd "$0" && exec "$1" ${command}`, cwd, join(modules, '.bin/stepgrade')], 'sh').says(prints);
    else
      expect
        .soft(await shell(`stepgrade ${command}`).then(({ exitCode, all }) => ({ exitCode, all })), command)
        .toEqual({ exitCode: 0, all: expect.stringMatching(prints) });
  }
  const library = await shell(`cd '${project}'; node -e "import('stepgrade'); import('stepgrade/vitest')"`);
  expect(library.exitCode, library.all).toBe(0);
  const late = await shell(`cd late; node '${modules}/stepgrade/dist/late.js' policy.json none results.json; cat r*`);
  expect(late.all).toContain('The late policy was not applied');
  const noPython = await shell(`PATH=/none '${process.execPath}' '${modules}/.bin/stepgrade' check python hello.tgz`);
  expect(noPython.all).toMatch(/Pyodide[\s\S]*2 of 2/);

  const help = (await shell('stepgrade --help')).stdout;
  const listed = /^Commands:\n(.*?)\n\n/ms.exec(help)[1].match(/(?<=^ {2})\w+/gm);
  const used = new Set(all.map(([command]) => command.split(' ')[0]));
  expect({ commands: listed.filter((name) => !used.has(name)), chunks: unreached() }).toEqual({
    commands: ['help'],
    chunks: [],
  });
});
