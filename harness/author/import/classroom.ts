/** GitHub Classroom's autograding.json, and the workflow that has replaced it. */
import { basename } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { RawCase } from '../../core/spec/schema.js';
import { markUp, writeTranscript } from '../../core/spec/template.js';
import { decode } from '../../core/support/decode.js';
import { shellQuote } from '../../core/support/text.js';
import { type At, type Draft, type DraftStep, type Format, fileAt, type Origin } from './draft.js';
import { type Command, commandsIn, isBuild, startOf, Unsayable } from './reading/commands.js';
import { type Datum, readData } from './reading/data-file.js';
import { type Chosen, testsRunBy } from './reading/frameworks.js';
import { fromTrimmed } from './reading/patterns.js';
import { sourcesIn, unique, withNames } from './reading/programs.js';
import { besideTests, solutionIn, sorted } from './reading/sorting.js';
import { ownFiles, programsOf } from './reading/suites.js';
import { isHelper, isInTestFolder, testFilesIn } from './reading/test-files.js';

/** One test, of either form. It passes if `run` ends with status 0 and gives the output. */
interface Test {
  at: At;
  name: string;
  setup: Datum;
  /** What the workflow's own steps have compiled by then. */
  builds?: Command[];
  run: string;
  /** Absent: the input stays open, so a read never ends. */
  input?: string | undefined;
  /** Absent: the output is not judged. */
  output?: string | undefined;
  comparison: string;
  points: number | undefined;
  /** The framework's tests share the points. */
  isShared?: boolean;
}

const actions = /^[\w-]+\/autograding-(io|command|python)-grader@/;
const isWorkflow = ({ path, data }: FileEntry): boolean =>
  /^(\.github\/workflows\/)?[^/]+\.ya?ml$/.test(path) && /^[^#\n]*\/autograding-\w+-grader@/m.test(decode(data));
const jsonIn = (files: FileEntry[]): FileEntry | undefined =>
  fileAt(files, '.github/classroom/autograding.json', 'classroom/autograding.json', 'autograding.json');

function fromJson(file: FileEntry, { remarks }: Origin): Test[] {
  const tests = readData(file).get('tests');
  if (tests.items().length === 0) throw tests.mistake('must be a list of tests');
  return tests.items().map((test) => {
    const text = (key: string): string => test.get(key).text();
    remarks.push(...test.otherKeys(['name', 'setup', 'run', 'input', 'output', 'comparison', 'timeout', 'points']));
    if (!['', 'included', 'exact', 'regex'].includes(text('comparison')))
      throw test.get('comparison').mistake('must be included, exact or regex');
    return {
      ...{ at: test.at, name: text('name'), setup: test.get('setup'), run: text('run') },
      input: text('input') || undefined,
      output: text('input') || text('output') ? text('output') : undefined,
      comparison: text('comparison'),
      points: test.get('points').number(),
    };
  });
}

function fromWorkflow(file: FileEntry, { remarks }: Origin): Test[] {
  const builds: Command[] = [];
  const jobs = readData(file).get('jobs').entries();
  return jobs
    .flatMap(([, job]) => job.get('steps').items())
    .flatMap((step): Test[] => {
      const uses = step.get('uses').text();
      const kind = actions.exec(uses)?.[1];
      const commands = commandsIn(step.get('run').text());
      builds.push(...commands.filter(isBuild));
      const isIdle = kind || /^actions\/checkout@|autograding-grading-reporter@/.test(uses);
      for (const left of uses ? (isIdle ? [] : [uses]) : commands.flatMap((each) => (isBuild(each) ? [] : each.text)))
        remarks.push({ ...step.at, text: `This step of the workflow is not run: ${left}` });
      if (!kind) return [];
      const given = step.get('with');
      // An action gets each of its inputs trimmed.
      const text = (key: string): string => given.get(key).text().trim();
      const keys = 'test-name setup-command command input expected-output comparison-method timeout max-score';
      remarks.push(...given.otherKeys(keys.split(' ')));
      if (kind === 'io' && !['contains', 'exact', 'regex'].includes(text('comparison-method')))
        throw given.get('comparison-method').mistake('must be contains, exact or regex');
      return [
        {
          ...{ at: step.at, name: text('test-name') || step.get('name').text(), setup: given.get('setup-command') },
          run: kind === 'python' ? 'pytest' : text('command'),
          ...(kind === 'io' && { input: text('input'), output: text('expected-output') }),
          comparison: text('comparison-method'),
          points: given.get('max-score').number(),
          isShared: kind === 'python',
          builds: [...builds],
        },
      ];
    });
}

/** Classroom trims both texts. */
function expectedOf({ output, comparison }: Test): Partial<RawCase> {
  const text = output?.replaceAll('\r\n', '\n').trim();
  if (output && comparison === 'regex')
    return { turns: [{ shows: [{ pattern: fromTrimmed(output), means: `text that matches ${output}` }] }] };
  if (text !== undefined && comparison === 'exact')
    return { ignore: ['surrounding-space'], transcript: writeTranscript([{ marked: markUp(text) }]) };
  return text ? { transcript: `{any}${markUp(text)}{any}` } : { turns: [] };
}

interface Played {
  program: ProgramSpec;
  item: Partial<RawCase>;
  /** The file that is its input. */
  piped: FileEntry[];
  /** The course's script that starts the student's code. */
  driver?: FileEntry | undefined;
}
type Carried = { test: Test } & ({ chosen: Chosen } | Played);

async function played(test: Test, command: Command, builds: Command[], origin: Origin): Promise<Played> {
  const { files, solution = [] } = origin;
  const { program, args } = startOf(command, builds, [...solution, ...files]);
  const file = command.from === undefined ? undefined : fileAt(files, command.from);
  if (command.from && !file) throw new Unsayable(`It reads ${command.from}, which is not there.`);
  const piped = file ? [{ ...file, path: `tests/${file.path.replace(/^tests?\//, '')}` }] : [];
  const { input } = test;
  const typed = input === undefined || /^([^\r]*\n)?$/.test(input) ? input : { exactly: input };
  const stdin = piped[0] ? { path: piped[0].path } : typed;
  const item = { ...(args.length > 0 && { args }), stdin, ...expectedOf(test), exit: 0 };
  if (!isInTestFolder(program.main) && !/^test|test(er|s)?\.\w+$/i.test(basename(program.main)))
    return { program, item, piped };
  // A student's own copy of the script must not be the one that is run.
  const driver = program.build || program.run || program.language === 'java' ? undefined : fileAt(files, program.main);
  if (!driver) throw new Unsayable(`It runs ${program.main}, which seems to be the course's, and uses no framework.`);
  const [main = '', ...others] = await ownFiles(origin, [driver]);
  const run = `${program.language === 'python' ? 'python3' : 'node'} ${shellQuote(driver.path)}`;
  return { program: { language: 'command', main, files: others, run }, item, piped, driver };
}

/** The tests run in one folder, so what one compiles is there for those after it. */
async function carriedOf(tests: Test[], origin: Origin, testFiles: FileEntry[]): Promise<Carried[]> {
  const { files, remarks } = origin;
  const builds = new Map<string, Command>();
  const carried: Carried[] = [];
  for (const test of tests) {
    const [before, commands] = [commandsIn(test.setup.text()), commandsIn(test.run)];
    for (const command of [...(test.builds ?? []), ...before, ...commands].filter(isBuild)) {
      builds.delete(command.text);
      builds.set(command.text, command);
    }
    for (const { text } of before.filter((command) => !isBuild(command)))
      remarks.push({ ...test.setup.at, text: `No set-up command is run: ${text}` });
    try {
      const [command, ...more] = commands.filter((each) => !isBuild(each));
      if (commands.length === 0) throw new Unsayable('It has no command.');
      if (!command) throw new Unsayable('It only compiles. Here a program that does not compile fails every case.');
      if (test.builds && `${test.input}${test.output}`.includes('${{'))
        throw new Unsayable("It uses a value of the workflow's.");
      if (more.length > 0) throw new Unsayable('It runs several commands.');
      const chosen = testsRunBy(command.words ?? [], testFiles, files);
      if (chosen && test.output)
        throw new Unsayable("It judges what the framework prints, and not the tests' results.");
      carried.push({ test, ...(chosen ? { chosen } : await played(test, command, [...builds.values()], origin)) });
    } catch (error) {
      if (!(error instanceof Unsayable)) throw error;
      remarks.push({ ...test.at, text: `"${test.name}": ${error.message}`, points: test.points });
    }
  }
  return carried;
}

function testsIn(origin: Origin): Test[] {
  const [json, workflows] = [jsonIn(origin.files), origin.files.filter(isWorkflow)];
  const [workflow] = workflows;
  if (json && workflow)
    origin.remarks.push({ file: json.path, text: `It is not read, since ${workflow.path} replaces it.` });
  const tests = json && !workflow ? fromJson(json, origin) : workflows.flatMap((file) => fromWorkflow(file, origin));
  const hasPoints = tests.some(({ points }) => points);
  const names = unique(
    tests.map(({ name }, index) => name.trim() || `test ${index + 1}`),
    ' ',
  );
  return tests.map((test, index) => ({
    ...test,
    name: names[index] as string,
    points: hasPoints ? (test.points ?? 0) : 1,
  }));
}

/** A step for each run of a framework, and one for each row of tests that start the same program. */
function stepsOf(carried: Carried[], suitePrograms: ProgramSpec[]): { program: ProgramSpec; step: DraftStep }[] {
  const graded: ReturnType<typeof stepsOf> = [];
  for (const each of carried) {
    const { name, points = 0, isShared } = each.test;
    if ('chosen' in each) {
      const suite = each.chosen.files.map(({ path }) => path);
      const step = { title: name, points, allOrNothing: !isShared || undefined, suite, only: each.chosen.only };
      graded.push({ program: suitePrograms.shift() as ProgramSpec, step });
      continue;
    }
    const { program, item } = each;
    const last = graded.at(-1);
    const cases = last?.step.cases && JSON.stringify(last.program) === JSON.stringify(program) ? last.step.cases : [];
    if (cases.length === 0) graded.push({ program, step: { title: basename(program.main), cases } });
    cases.push({ name, weight: points, ...item });
  }
  return graded;
}

async function read(origin: Origin): Promise<Draft> {
  const { files } = origin;
  const allTests = await testFilesIn(files);
  const carried = await carriedOf(testsIn(origin), origin, allTests);
  const suites = carried.flatMap((each) => ('chosen' in each ? [each.chosen.files] : []));
  const tests = [...new Set(suites.flat())];
  const tested = tests.length > 0 ? await ownFiles(origin, tests) : [];
  const runs = carried.filter((each) => 'program' in each);
  const started = runs.flatMap(({ program }) => [program.main, ...program.files]);
  const drivers = [...new Set(runs.flatMap(({ driver }) => driver ?? []))];
  const sources = sourcesIn(besideTests(files, [...allTests, ...drivers]))
    .map(({ path }) => path)
    .filter((path) => !isHelper(path));
  const solution = solutionIn(origin);
  // Students hand in the whole repository. What a solution does without is the course's.
  const own = new Set([
    ...tested,
    ...started.map((main) => sources.find((path) => `/${path}`.endsWith(`/${main}`)) ?? main),
    ...sources.filter((path) => !solution || fileAt(solution, path)),
  ]);
  const used = files.filter((file) => tests.includes(file) || !allTests.includes(file));
  const parts = await sorted({ tests, files: used, own: [...own], solution, isHandedOut: true });
  const readme = fileAt(files, 'README.md');
  return {
    ...parts,
    ...withNames(stepsOf(carried, await programsOf(suites, tested))),
    files: [...(parts.files ?? []), ...runs.flatMap(({ piped }) => piped)],
    provided: [...(parts.provided ?? []), ...drivers],
    handout: readme && decode(readme.data),
  };
}

export const classroom: Format = {
  title: 'a GitHub Classroom assignment',
  sign: 'autograding.json, or its workflow',
  fits: ({ files }) => Boolean(jsonIn(files)) || files.some(isWorkflow),
  read,
};
