/** The package as its users get it: packed, installed elsewhere, and used by the words of the docs. */
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { sampleFiles } from '../fixtures/samples.js';
import { readFolder } from './host/files/disk.js';
import { stepgrade } from './testing/cli.js';
import { npm, packedCopy } from './testing/packed.js';
import { ownRedis } from './testing/redis.js';
import { scratch } from './testing/scratch.js';
import { testWith } from './testing/tools.js';

const { installed, shellIn, repository, remove } = packedCopy();
afterAll(remove);

const blocksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/(?:`([^`\n]+)`:\n\n)?```(\w*)\n(.*?)```/gs)].map(([, file, kind, text]) => ({
    file,
    kind,
    text,
  }));

testWith('git')(
  'it installs in at most 35 MB, with no script and no warning, and with no code but its own',
  async () => {
    const { project, said } = await installed();
    expect(said).not.toMatch(/warn/i);
    const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([]);
    const files = readFolder(join(project, 'node_modules'));
    expect(files.filter(({ path }) => /\.node$|binding\.gyp$/.test(path))).toEqual([]);
    const sizeOf = (some) => some.reduce((total, { data }) => total + data.length, 0);
    expect(sizeOf(files)).toBeLessThanOrEqual(35e6);
    expect(sizeOf(files.filter(({ path }) => !path.includes('dist/web/python/')))).toBeLessThanOrEqual(20e6);
    const bundled = readFileSync(join(project, 'node_modules/stepgrade/dist/THIRD-PARTY-LICENSES.txt'), 'utf8');
    expect(bundled).toMatch(/^readline-sync \d.*^yaml \d.*^CPython 3/ms);
    // An audit asks about what the lock names.
    const named = Object.keys(packages).filter((path) => path.includes('/stepgrade-bundled/'));
    expect(named.map((path) => path.split('node_modules/').at(-1))).toEqual(
      expect.arrayContaining(['yaml', 'pyodide']),
    );
    for (const [path, { name = path.split('node_modules/').at(-1), version }] of Object.entries(packages))
      if (named.includes(path)) expect(bundled).toContain(`\n${name} ${version} (`);
    expect(files.filter(({ path }) => /node_modules\/.*(?<!package\.json)$/.test(path))).toEqual([]);
    expect(Object.keys(packages).filter((path) => !packages[path].inBundle)).toEqual(['', 'node_modules/stepgrade']);
  },
);

testWith(
  'git',
  'python3',
  'unzip',
)("the author's guide works word for word, and both bundles grade", async () => {
  const cwd = scratch();
  const shell = await shellIn(cwd);
  const right = readFileSync(
    join((await installed()).project, 'node_modules/stepgrade/docs/examples/guess.py'),
    'utf8',
  );
  writeFileSync(join(cwd, 'guess.py'), right);
  let said = '';
  for (const { file, kind, text } of blocksOf('docs/authors.md')) {
    if (kind === 'yaml') writeFileSync(join(cwd, file), text);
    else {
      const { exitCode, all } = await shell(text, '1\n100\n');
      expect(exitCode, all).toBe(0);
      said += all;
    }
  }
  expect(said).toMatch(
    /Saved "two guesses"[\s\S]*Inputs tried[\s\S]*Filled in 4 cases[\s\S]*passes (\d+) of \1 [\s\S]*The cases catch \d+ of/,
  );
  expect(
    readFolder(join(cwd, 'lab1-student')).filter(
      ({ data }) => data.includes('the highest number') || data.includes('if guess < secret'),
    ),
  ).toEqual([]);

  await shell(
    'mkdir -p autograder/submission; unzip -q autograder.zip -d autograder/source; cp autograder/source/run_autograder autograder',
  );
  const grades = async (source) => {
    for (const folder of ['lab1-student', 'autograder/submission'])
      writeFileSync(join(cwd, folder, 'guess.py'), source);
    const { stdout } = await shell('autograder/run_autograder; cd lab1-student; node check.mjs --format json');
    return [JSON.parse(stdout).score, JSON.parse(readFileSync(join(cwd, 'autograder/results/results.json'))).score];
  };
  // What is shown depends on the number that was drawn, since some suggested cases are hidden.
  const [shown] = await grades(right);
  expect(shown).toBeGreaterThan(15);
  expect(await grades(right.replace('random.randint(1, HIGHEST)', 'int(random.random() * HIGHEST) + 1'))).toEqual([
    shown,
    30,
  ]);
  // Only the hidden case is sure to catch a draw that never gives 100.
  expect((await grades(right.replace('random.randint', 'random.randrange')))[1]).toBeLessThanOrEqual(25);
  const [own, official] = await grades(right.replace('"Higher."', '"higher"'));
  expect([own < shown, official < 30]).toEqual([true, true]);
});

testWith(
  'git',
  'python3',
  'redis-server',
)("the library's page works from the installed package, with types, and without BullMQ", async () => {
  const { project } = await installed();
  const shell = await shellIn(project);
  const [api, helper, reference] = blocksOf('docs/library.md').map(({ text }) => text);
  const files = {
    ...sampleFiles('guessing-game'),
    'api.js': api,
    'api.ts': api,
    'a.test.js': helper,
    'lab/reference.mjs': reference,
  };
  files['lab/assignment.yaml'] =
    'format: 1\ntitle: T\nprograms: [{language: python, main: a.py}]\nreference: {module: reference.mjs}';
  files['lab/a.yaml'] =
    'format: 1\nstep: A\ntitle: T\npoints: 1\ncases: [{name: a, draws: [{from: 1..100, pick: [7]}], transcript: "Your guess: <<7>>\\nRight!\\n"}]';
  mkdirSync(join(project, 'lab'));
  for (const [path, text] of Object.entries(files)) writeFileSync(join(project, path), text);
  expect((await shell('node api.js')).all).toMatch(/^10 The Guessing Game: 10 of 10/);
  expect((await shell('stepgrade verify lab')).all).toContain('passes 1 of 1');
  expect((await shell(`node -e "import('stepgrade').then((all) => console.log(Object.keys(all).join()))"`)).all).toBe(
    'check,loadAssignment,renderResult',
  );
  expect(
    await shell(`${resolve('node_modules/.bin/tsc')} --noEmit --strict --module nodenext --target es2022 api.ts`),
  ).toMatchObject({ all: '', exitCode: 0 });
  expect((await shell(`stepgrade worker --no-sandbox --queue ${await ownRedis()}`)).all).toContain(
    'npm install bullmq',
  );
  symlinkSync(resolve('node_modules/vitest'), join(project, 'node_modules/vitest'));
  expect((await shell('NO_COLOR=1 node node_modules/vitest/vitest.mjs run')).all).toMatch(/Tests +\d\d passed \(/);
});

const tools = process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci';

testWith('git', 'python3')('it installs from a git URL, and grades', async () => {
  await installed();
  const cwd = scratch({ 'package.json': '{}', ...sampleFiles('guessing-game') });
  await npm(cwd, 'install', `git+file://${repository}`);
  expect((await execa('node_modules/.bin/stepgrade', ['check', 'guessing-game'], { cwd })).stdout).toContain(
    '100 of 100',
  );
});

testWith(
  'git',
  'python3',
  `${tools}/node-24/bin/node`,
)('npm 12 installs it from a git URL too', async () => {
  await installed();
  const cwd = scratch({ 'package.json': '{}', ...sampleFiles('guessing-game') });
  const run = execa({ cwd, all: true, env: { PATH: `${tools}/node-24/bin:${process.env.PATH}` } });
  await run`npx --yes npm@12 install --allow-git=root --no-audit --prefer-offline git+file://${repository}`;
  expect((await run`node_modules/.bin/stepgrade check guessing-game`).stdout).toContain('100 of 100');
});

testWith('python3')("the README's report is a real one", async () => {
  const edits = [{ find: 'range(len(word))', replace: 'range(len(word) - 1)' }];
  const cwd = scratch(sampleFiles('guessing-game', { edits }));
  expect(readFileSync('README.md', 'utf8')).toContain(
    (await stepgrade(['check', 'guessing-game'], { cwd, env: { npm_command: '' } })).stdout,
  );
});

test('every link in the docs leads somewhere, and the examples are YAML', () => {
  const pages = ['README.md', 'CHANGELOG.md', ...readFolder('docs').map(({ path }) => `docs/${path}`)];
  const anchorsOf = (page) =>
    readFileSync(page, 'utf8')
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  for (const page of pages.filter((path) => path.endsWith('.md'))) {
    for (const [link, path, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)), `${page}: ${link}`).toBe(true);
    }
  }
  expect(
    pages.filter((path) => path.endsWith('.yml')).map((path) => Object.keys(parse(readFileSync(path, 'utf8'))).at(-1)),
  ).toEqual(['jobs', 'check']);
});
