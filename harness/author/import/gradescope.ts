/** A Gradescope autograder whose tests are for unittest, pytest or JUnit. */
import { basename } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import { fieldOf, nodesIn } from '../../core/source/tree.js';
import { decode } from '../../core/support/decode.js';
import { type Draft, type Format, fileAt, type Origin, type Remark } from './draft.js';
import { Broken } from './reading/data-file.js';
import { languageOfPath, parsed, sourcesIn } from './reading/programs.js';
import { inOneLanguage, ownFiles, stepsOf, suiteDraft } from './reading/suites.js';
import { annotationsIn, stemOf, testFilesIn } from './reading/test-files.js';

/** A remark on each line that is neither a comment nor one of those that `done` matches. */
function linesOf(file: FileEntry | undefined, done: RegExp, text: (line: string) => string): Remark[] {
  const lines = file ? decode(file.data).split(/\r\n?|\n/) : [];
  return lines
    .map((line, index) => ({ file: file?.path ?? '', line: index + 1, text: line.trim() }))
    .filter((line) => line.text && !line.text.startsWith('#') && !done.test(line.text))
    .map((line) => ({ ...line, text: text(line.text) }));
}

function scriptRemarks(files: FileEntry[]): Remark[] {
  const starts =
    /^(cd|mkdir|set|cp\b.*submission\S*|python[\d.]* \S*run_tests\.py|(bash )?\S*\b(compile|run)\.sh|javac?)(\s|$)/;
  return [
    ...linesOf(fileAt(files, 'setup.sh'), /^set\s/, (line) => `No set-up script is run: ${line}`),
    ...linesOf(
      fileAt(files, 'requirements.txt'),
      /^gradescope.utils\b/,
      (line) => `Install ${line} where you grade, if the tests need it.`,
    ),
    ...linesOf(fileAt(files, 'run_autograder'), starts, (line) => `This is not run: ${line}`),
  ];
}

/** The sources that run_autograder copies out of a submission, by the paths that they get. */
function copiedIn(script: FileEntry): string[] {
  const copies = decode(script.data).matchAll(
    /^[ \t]*(?:cp|mv)(?: +-\w+)* +"?\S*submission\/([\w./-]+)"? +"?([^\s"]+)/gm,
  );
  return [...copies].flatMap(([, from = '', to = '']) => {
    const place = to.replace(/^\/autograder\/source\/?|^\.\/?/, '');
    return languageOfPath(from)
      ? languageOfPath(place)
        ? place
        : `${place}/${basename(from)}`.replace(/^\/|\/(?=\/)/g, '')
      : [];
  });
}

/** What the files that start the tests say of them. */
interface Runners {
  files: FileEntry[];
  /** Absent where all are run. */
  runs?: (test: FileEntry) => boolean;
  hides?: Remark;
}

async function runnersIn(files: FileEntry[]): Promise<Runners> {
  const runners: Runners = { files: [] };
  for (const file of sourcesIn(files)) {
    const source = await parsed(file);
    const listed = annotationsIn(source, /^(SuiteClasses|SelectClasses)$/).flatMap((node) => nodesIn(node));
    const runner = source.calls.find(({ name }) => name === 'JSONTestRunner');
    if (!runner && listed.length === 0) continue;
    runners.files.push(file);
    if (listed.length > 0) runners.runs = ({ path }) => listed.some(({ text }) => text === stemOf(path));
    const [folder, ...more] = source.calls.filter(({ name }) => name === 'discover').flatMap(({ args }) => args);
    const within = /^['"](?:\/autograder\/source\/|\.\/)?(\w+)\/?['"]$/.exec(folder?.text ?? '')?.[1];
    if (within && more.length === 0)
      runners.runs = ({ path }) => path.startsWith(`${within}/`) && basename(path).startsWith('test');
    const visibility = runner?.args.find((node) => fieldOf(node, 'name')?.text === 'visibility');
    if (visibility && !/^(.visible.|None)$/.test(fieldOf(visibility, 'value')?.text ?? ''))
      runners.hides = {
        file: file.path,
        line: visibility.line,
        text: 'Every test is hidden, even one that says it is visible.',
      };
  }
  return runners;
}

async function leaderboardsIn(file: FileEntry): Promise<Remark[]> {
  const { calls } = await parsed(file);
  return calls
    .filter(({ name }) => name === 'leaderboard')
    .map(({ node }) => ({ file: file.path, line: node.line, text: 'There is no leaderboard. The test is still run.' }));
}

async function read(origin: Origin): Promise<Draft> {
  const { files, remarks } = origin;
  const script = fileAt(files, 'run_autograder') as FileEntry;
  const runners = await runnersIn(files);
  const found = await testFilesIn(files);
  const run = found.filter(runners.runs ?? Boolean);
  if (run.length === 0)
    throw new Broken(
      { file: script.path },
      'This autograder has no test files of a known framework. If it has files of input and output, import their folder.',
    );
  const tests = inOneLanguage(run, origin);
  remarks.push(...scriptRemarks(files), ...(runners.hides ? [runners.hides] : []));
  for (const { path } of found.filter((file) => !run.includes(file)))
    remarks.push({ file: path, text: 'The autograder does not run these tests, so no step has them.' });
  for (const test of tests) remarks.push(...(await leaderboardsIn(test)));
  const isScript = (file: FileEntry): boolean =>
    file === script || runners.files.includes(file) || /^[^/]+\.sh$/.test(file.path);
  return suiteDraft(origin, {
    tests,
    steps: (await stepsOf(tests)).map((step) => ({ ...step, hidden: runners.hides && true })),
    own: await ownFiles(origin, tests, copiedIn(script)),
    files: files.filter((file) => !isScript(file)),
    isHandedOut: false,
  });
}

export const gradescope: Format = {
  title: 'a Gradescope autograder',
  sign: 'run_autograder',
  fits: ({ files }) => Boolean(fileAt(files, 'run_autograder')),
  read,
};
