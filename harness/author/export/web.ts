import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { parse } from 'acorn';
import { explain } from '../../core/feedback/explain.js';
import type { Grader } from '../../core/grade/grader.js';
import { sum } from '../../core/grade/score.js';
import { type Assignment, type Case, programNames, runCases } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import { problemsOf } from '../../core/report/problems.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf } from '../../core/support/text.js';
import { readFolder } from '../../host/files/disk.js';
import { wasmFiles } from '../../host/syntax/wasm-files.js';
import { cached } from '../../host/system/cache.js';
import { packageFile } from '../../host/system/package.js';
import { browserLanguages } from '../../languages/browser.js';
import { languageOf } from '../../languages/index.js';
import type { Course } from '../../web/course.js';
import { precompiledParts, withWorkerGrader } from '../../web/in-node.js';
import { browserLanguageOf, runsInWorker } from '../../web/runner/workers.js';
import { openAssignment } from './open-assignment.js';
import { handoutOf } from './page-handout.js';
import { startersOf } from './page-starters.js';
import { describeLeftOut, type LeftOut, testsBeyondPage } from './page-tests.js';
import { refuseLeaks } from './student.js';
import { pageOf } from './web-page.js';

const instead = 'Give students a bundle instead: stepgrade export student';

/** Throws unless each program has a form that runs in a page. Gives the forms that do not. */
export function formsLeftOut({ programs }: Assignment): ProgramSpec[] {
  const stuck = programs.find(({ name }) => !programs.some((other) => other.name === name && runsInWorker(other)));
  if (!stuck) return programs.filter((program) => !runsInWorker(program));
  const titles = Object.keys(browserLanguages).map((id) => languageOf(id).title);
  const reason =
    stuck.language in browserLanguages
      ? `A page cannot run the "build" line of ${stuck.main}.`
      : `A page cannot run ${languageOf(stuck.language).title} programs, only ${listOf(titles, 'and')}.`;
  throw new UsageError(`${reason} ${instead}`);
}

/** One HTML file in which students check their work. `tell` hears what it leaves out of the suites and the handout. */
export async function webPage(
  grader: Grader,
  withReference: boolean,
  tell: (text: string) => void = () => {},
): Promise<string> {
  await refuseLeaks(grader);
  const foreign = testsBeyondPage(grader.assignment);
  const unfit = await tryInWorker(grader, await courseOf(grader, withReference, foreign));
  const course = await courseOf(grader, withReference, new Map([...foreign, ...unfit]));
  for (const text of course.testsLeftOut ?? []) tell(text);
  return pageOf(course, handoutOf(grader.assignment, tell), await runtimeOf(course.assignment));
}

async function courseOf(grader: Grader, withReference: boolean, leftOut: LeftOut): Promise<Course> {
  const { play, steps } = grader.assignment;
  const testsLeftOut = describeLeftOut(steps, leftOut);
  const isGone = (item: Case): boolean => item.hidden || 'tests' in item || leftOut.has(item);
  if (leftOut.size > 0 && steps.every(({ cases }) => cases.every(isGone)))
    throw new UsageError(`${testsLeftOut.join('\n')}\nSo a page would have nothing to check. ${instead}`);
  const open = await openAssignment(grader, withReference, [...leftOut.keys()]);
  const reference = withReference ? await referenceOf(grader) : undefined;
  const assignment: Assignment = {
    ...open,
    programs: open.programs.filter(runsInWorker),
    ...(reference && { reference: 'module' in reference ? { module: '' } : { solution: '' } }),
  };
  const pointsLeftOut = sum([...steps.map(({ points }) => points), ...open.steps.map(({ points }) => -points)]);
  const playFiles = play.files ? readFolder(play.files) : [];
  const starters = startersOf(assignment.programs, grader.assignment.programs, grader.files);
  return { assignment, files: grader.files, starters, playFiles, reference, pointsLeftOut, testsLeftOut };
}

async function referenceOf(grader: Grader): Promise<Course['reference']> {
  const { reference, programs } = grader.assignment;
  const opened = await Promise.all(programNames(programs).map((name) => grader.referenceOf(name).open()));
  const refusal = (what: string): UsageError => new UsageError(`The reference ${what}. Leave out --with-reference.`);
  if (reference && 'module' in reference) {
    const module = readFileSync(reference.module, 'utf8');
    if (
      parse(module, { ecmaVersion: 'latest', sourceType: 'module' }).body.some(
        (node) => 'source' in node && node.source,
      )
    )
      throw refusal('imports other modules, which a page cannot load');
    return { module };
  }
  const solutions = opened.flatMap(({ solution }) => solution ?? []);
  if (!solutions.every(({ program }) => runsInWorker(program)))
    throw refusal('is in a language that a page cannot run');
  // A solution's folder may hold the cases' files too.
  const secrets = grader.assignment.steps
    .flatMap(runCases)
    .flatMap(({ hidden, scripts }) =>
      hidden ? scripts.flatMap(({ paths = {}, test }) => (test ? test.among.file : Object.values(paths))) : [],
    );
  const held = solutions.flatMap(({ files }) => files.map(({ path }) => `/${path}`));
  const leak = secrets.find((secret) => held.some((path) => `/${secret}`.endsWith(path)));
  if (leak) throw refusal(`has ${leak} in its folder, and a hidden case names that file`);
  return { solutions };
}

/**
 * Only running the solution as the page would shows whether it needs a package, or anything else, that is not there.
 * Gives the tests of suites that do.
 */
async function tryInWorker(grader: Grader, course: Course): Promise<LeftOut> {
  const unfit: LeftOut = new Map();
  const { reference, programs } = grader.assignment;
  if (!reference || 'module' in reference) return unfit;
  for (const name of programNames(programs)) {
    const { solution } = await grader.referenceOf(name).open();
    if (solution && !runsInWorker(solution.program)) return unfit;
  }
  const assignment = { ...grader.assignment, steps: course.assignment.steps };
  const result = await withWorkerGrader(assignment, {}, (inWorker) => inWorker.verify().then(explain));
  for (const step of result.steps) {
    const tests = grader.assignment.steps.find(({ id, suite }) => suite && id === step.id)?.cases;
    const failed = step.cases.filter(({ status }) => status !== 'passed').map(({ name }) => name);
    for (const item of tests ?? []) if (failed.includes(item.name)) unfit.set(item, 'a package or another process');
    if (tests) step.cases = [];
  }
  const [problem] = problemsOf(result).costly;
  if (problem)
    throw new UsageError(
      `In a page the solution fails "${problem.item.name}" of step ${problem.step.id}: ${problem.item.message}\nA page has no installed packages, threads or other processes. ${instead}`,
    );
  return unfit;
}

/** The runtimes and the parsers that the assignment can use. */
async function runtimeOf({ programs }: Assignment): Promise<FileEntry[]> {
  const guests = new Map<string, Uint8Array>();
  for (const program of programs) {
    const { guest } = await browserLanguageOf(program);
    for (const [path, data] of Object.entries(await precompiledParts(program))) guests.set(`${guest}/${path}`, data);
  }
  const grammars = programs.flatMap(({ language }) => languageOf(language).grammar ?? []);
  const parsers = await Promise.all(wasmFiles(grammars).map(parserPart));
  return [...[...guests].map(([path, data]) => ({ path, data })), ...parsers];
}

/** The parsers are half of a page for JavaScript, and Brotli makes them a quarter smaller than gzip does. */
async function parserPart(file: string): Promise<FileEntry> {
  const wasm = readFileSync(packageFile('dist', 'wasm', file));
  const data = await cached(['brotli at its best', wasm], () => promisify(brotliCompress)(wasm));
  return { path: `wasm/${file}.br`, data };
}
