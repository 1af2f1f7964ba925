/** Gives the steps that have a `suite` their cases. */
import { existsSync } from 'node:fs';
import { dirname, relative } from 'pathe';
import { type Assignment, aboutProgram, type Step } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import type { Language, ProgramSpec } from '../../core/model/language.js';
import type { ListedFile, ListedTest, Span, Suite } from '../../core/model/suite.js';
import { isHiddenBy, type ReadyFile, suiteMistake, withCases } from '../../core/suite/cases.js';
import { withoutHidden } from '../../core/suite/hiding.js';
import { languageOf } from '../../languages/index.js';
import type { GradeOptions } from '../grading/options.js';
import { parserFor } from '../syntax/parser.js';
import { cached } from '../system/cache.js';
import { buildId } from '../system/package.js';
import { listTests } from './list-tests.js';
import { filesAt, isWithin, withNamed } from './support.js';

/** One test file of one step. `laid` is the file with its helpers and data. */
interface Found extends ListedFile {
  step: Step;
  suite: Suite;
  /** In the assignment's folder. */
  path: string;
  laid: FileEntry[];
}

/** `named` are the files and folders that cases name. Like the specs and the solution, no test gets them unasked. */
export async function withSuiteCases(
  assignment: Assignment,
  named: string[],
  options: GradeOptions,
): Promise<Assignment> {
  const layout = new Layout(assignment, named);
  const found: Found[] = [];
  for (const step of assignment.steps) if (step.suite) found.push(...(await layout.list(step, step.suite, options)));
  // What one step hides must not show through another.
  const hides = ({ file }: Found, test: ListedTest): boolean =>
    found.some((other) => other.file === file && isHiddenBy(other.suite, file, test));
  const marked = found.map((each) => ({
    ...each,
    tests: each.tests.map((test) => ({ ...test, hidden: hides(each, test) })),
  }));
  const steps = assignment.steps.map(async (step) => {
    if (!step.suite) return step;
    const own = marked.filter((each) => each.step === step);
    const ready = await Promise.all(own.map((each) => layout.ready(each, marked)));
    const support = [...new Set(own.flatMap(({ path, laid }) => [path, ...laid.map((file) => file.path)]))];
    return withCases(step, { ...step.suite, support }, ready);
  });
  return { ...assignment, steps: await Promise.all(steps) };
}

/** Where an assignment's test files lie, and what they may be given. */
class Layout {
  private readonly root: string;
  /** The starter, the provided files and the solution. What is in them has its path from there. */
  private readonly programFolders: string[];
  private readonly handedOut: string[];
  private readonly barred: string[];
  private readonly read = (path: string): FileEntry[] => filesAt(this.root, path);

  constructor(
    private readonly assignment: Assignment,
    named: string[],
  ) {
    const { folder, starter, provided, reference, programs, steps } = assignment;
    const within = (paths: (string | undefined)[]): string[] =>
      paths.flatMap((path) => (path ? relative(folder, path) : [])).filter(Boolean);
    this.root = folder;
    this.handedOut = within([starter, provided]);
    this.programFolders = [...this.handedOut, ...within(Object.values(reference ?? {}))];
    this.barred = [
      ...this.programFolders,
      ...named,
      ...['assignment.yaml', 'assignment.yml', ...within(steps.map(({ file }) => file))],
      ...programs.flatMap(({ main, files }) => [main, ...files]),
    ];
  }

  async list(step: Step, suite: Suite, options: GradeOptions): Promise<Found[]> {
    for (const path of [...suite.files, ...suite.support])
      if (!existsSync(`${this.root}/${path}`))
        throw suiteMistake(suite, `There is no ${path} in the assignment's folder.`);
    const support = suite.support.flatMap(this.read);
    const found: Found[] = [];
    for (const path of suite.files) {
      const [own, ...more] = this.read(path);
      if (own?.path !== path || more.length > 0) throw suiteMistake(suite, `${path} is a folder. Name its test files.`);
      const laid = await this.withHelpers(step, [own, ...support], this.read);
      const file = this.placeOf(path);
      const listing = await listTests(aboutProgram(this.assignment, step.program), file, this.placed(laid), options);
      if (typeof listing === 'string') throw suiteMistake(suite, `${path} does not load: ${listing}`);
      if (listing.tests.length === 0) throw suiteMistake(suite, `No test was found in ${path}.`);
      found.push({ ...listing, file, step, suite, path, laid });
    }
    return found;
  }

  async ready({ step, suite, path, laid, ...listed }: Found, all: Found[]): Promise<ReadyFile> {
    const { tests } = listed;
    const folder = this.handedOut.find((name) => isWithin(name, path));
    if (folder && tests.some(({ hidden }) => hidden))
      throw suiteMistake(suite, `${path} has hidden tests, but lies in ${folder}, which students get. Move it out.`);
    if (tests.every(({ text }) => text !== undefined)) {
      const support = suite.support.flatMap(this.read);
      return { ...listed, shownWith: support, hiddenWith: support };
    }
    const lost = tests.find(({ hidden, span }) => hidden && !span);
    if (lost && tests.some(({ hidden }) => !hidden))
      throw suiteMistake(
        suite,
        `It is not clear where the hidden test ${lost.id} is written. Give it a file with no shown test.`,
      );
    const hiddenWith = this.placed(laid);
    const spansOf = (isHidden: boolean): Span[] =>
      all.flatMap((each) => each.tests.flatMap(({ hidden, span }) => (hidden === isHidden && span) || []));
    const [hidden, kept] = [spansOf(true), spansOf(false)];
    const isLaid = (file: string): boolean => hiddenWith.some((other) => other.path === file);
    // A helper that another file's hidden tests share may hold their data.
    const apart = all
      .filter((each) => each.path !== path && each.tests.some((test) => test.hidden))
      .map((each) => this.placed(each.laid))
      .filter((files) => files.some((file) => isLaid(file.path) && file.data.length > 0))
      .flat();
    if (apart.length === 0 && !hidden.some(({ file }) => isLaid(file)))
      return { ...listed, shownWith: hiddenWith, hiddenWith };
    const shared = hidden.find((a) =>
      kept.some((b) => a.file === b.file && a.line <= b.lastLine && b.line <= a.lastLine),
    );
    if (shared)
      throw suiteMistake(
        suite,
        `A hidden test and a shown one share ${shared.file}:${shared.line}, so students could read the hidden one. Write them apart.`,
      );
    const ids = tests.flatMap((test) => (test.hidden ? [] : `${path} ${test.id.replace(/\[.*/s, '')}`));
    const keptNames = [...new Set(ids.flatMap((id) => id.split(/[^\p{L}\p{N}_$]+/u)))];
    const testCode = hiddenWith
      .map((file) => file.path)
      .filter((other) => all.some(({ file }) => file === other) || this.isHelper(step, listed.file, other));
    const places = { hidden, kept, keptNames, testCode };
    const sources = [...laid, ...apart].flatMap((file) => [file.path, file.data]);
    const cut = await cached([buildId(), 'shown', JSON.stringify([places, laid.length]), ...sources], () =>
      withoutHidden(hiddenWith, { ...places, apart }, this.languageOf(step), parserFor),
    );
    // What only the hidden tests named is not named any more.
    const left = laid.flatMap((file) =>
      cut.filter((other) => other.path === this.placeOf(file.path)).map(({ data }) => ({ ...file, data })),
    );
    const leftAt = (other: string): FileEntry[] => left.filter((file) => isWithin(other, file.path));
    const shown = await this.withHelpers(step, [path, ...suite.support].flatMap(leftAt), leftAt);
    return { ...listed, shownWith: this.placed(shown), hiddenWith };
  }

  /** Whether only tests have a use for this file. A student's program may use a library beside it, or a mock. */
  private isHelper(step: Step, test: string, path: string): boolean {
    const [folder, { suites }] = [dirname(test), this.languageOf(step)];
    if (suites?.isSetting(dirname(path)) || step.suite?.support.some((name) => isWithin(this.placeOf(name), path)))
      return false;
    const isApart = folder !== '.' && !isWithin(folder, this.programOf(step).main);
    return (isApart && isWithin(folder, path)) || Boolean(suites?.isSetting(path));
  }

  private programOf({ program }: Step): ProgramSpec {
    return this.assignment.programs.find(({ name }) => name === program) as ProgramSpec;
  }

  private languageOf(step: Step): Language {
    return languageOf(this.programOf(step).language);
  }

  private withHelpers(step: Step, first: FileEntry[], read: (path: string) => FileEntry[]): Promise<FileEntry[]> {
    const isBarred = (path: string): boolean => this.barred.some((barred) => isWithin(barred, path));
    return withNamed(this.root, first, this.languageOf(step), (path) =>
      isBarred(path) ? [] : read(path).filter((file) => !isBarred(file.path)),
    );
  }

  private placeOf(path: string): string {
    const folder = this.programFolders.find((name) => isWithin(name, path));
    return folder ? relative(folder === path ? dirname(path) : folder, path) : path;
  }

  private placed(files: FileEntry[]): FileEntry[] {
    return files.map((file) => ({ ...file, path: this.placeOf(file.path) }));
  }
}
