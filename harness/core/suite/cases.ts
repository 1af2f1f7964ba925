/** Makes the cases of the steps that have a suite, from the lists of their tests. */
import { createScript, type RunCase, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { ListedFile, ListedTest, Suite } from '../model/suite.js';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { oneLine } from '../support/text.js';

/** A file's tests, and the files that its shown tests and its hidden ones are run among. */
export interface ReadyFile extends ListedFile {
  shownWith: FileEntry[];
  hiddenWith: FileEntry[];
}

export const suiteMistake = ({ where }: Suite, message: string): UsageError => new UsageError(`${where}${message}`);

/** A pattern stands for a file, a class, a test or one of its parameters. `*` stands for any text. */
export function isNamedBy(pattern: string, file: string, { id, name }: ListedTest): boolean {
  const literal = (text: string): string => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');
  const search = new RegExp(`(^|::)${pattern.split('*').map(literal).join('.*')}($|::|\\[)`);
  return search.test(`${file}::${id}`) || search.test(name);
}

export const isHiddenBy = ({ hidden, only }: Suite, file: string, test: ListedTest): boolean =>
  Boolean(test.hidden) || (isChosen(only, file, test) && hidden.some((pattern) => isNamedBy(pattern, file, test)));

const isChosen = (only: Suite['only'], file: string, test: ListedTest): boolean =>
  only?.some((pattern) => isNamedBy(pattern, file, test)) ?? true;

/** In `files`, each test that any step hides is marked so. */
export function withCases(step: Step, suite: Suite, files: ReadyFile[]): Step {
  const all = files.flatMap(({ file, tests }) => tests.map((test) => ({ file, test })));
  for (const pattern of [...(suite.only ?? []), ...suite.hidden])
    if (!all.some(({ file, test }) => isNamedBy(pattern, file, test))) {
      const ids = all.map(({ test }) => test.id.replace(/.*::/, ''));
      throw suiteMistake(suite, `No test is named "${oneLine(pattern)}".${didYouMean(pattern, ids)}`);
    }
  const chosen = files.map((ready) => ({
    ...ready,
    tests: ready.tests.filter((test) => isChosen(suite.only, ready.file, test)),
  }));
  const isWeighted = chosen.some(({ tests }) => tests.some(({ weight }) => weight !== undefined));
  const cases = named(chosen.flatMap((ready) => casesOf(ready, isWeighted ? 0 : 1)));
  const weight = cases.reduce((total, item) => total + item.weight, 0);
  if (!isWeighted && !suite.hasPoints)
    throw suiteMistake(suite, 'Its tests have no weights, so say with "points" what the step is worth.');
  if (weight === 0 && step.points > 0) throw suiteMistake(suite, 'At least one test needs a weight above 0.');
  return {
    ...step,
    suite,
    points: suite.hasPoints ? step.points : Math.round(weight * 100) / 100,
    cases: weight > 0 ? cases : cases.map((item) => ({ ...item, weight: 1 })),
  };
}

function casesOf({ file, framework, tests, shownWith, hiddenWith }: ReadyFile, usualWeight: number): RunCase[] {
  const groupOf = (run: ListedTest[], files: FileEntry[]) => ({
    among: { file, framework, tests: run.map(({ id, text }) => ({ id, text })) },
    files: Object.fromEntries(files.map(({ path, data }) => [path, data])),
  });
  const shown = tests.filter(({ hidden }) => !hidden);
  // A hidden test meets what the shown ones before it have left, as in a plain run.
  const upToHidden = tests.slice(0, tests.findLastIndex(({ hidden }) => hidden) + 1);
  const groups = { shown: groupOf(shown, shownWith), hidden: groupOf(upToHidden, hiddenWith) };
  return tests.map(({ id, name, onlySays, hidden = false, weight = usualWeight }) => {
    const { among, files } = hidden ? groups.hidden : groups.shown;
    return { name, hidden, weight, scripts: [createScript({ files, test: { id, name, onlySays, among } })] };
  });
}

/** A hidden test's name may give its input away. No two cases of a step have the same. */
function named(cases: RunCase[]): RunCase[] {
  const taken = new Set<string>();
  let hidden = 0;
  return cases.map((item) => {
    const plain = item.hidden ? `hidden test ${++hidden}` : oneLine(item.name);
    let name = plain;
    for (let count = 2; taken.has(name); count++) name = `${plain} (${count})`;
    taken.add(name);
    return { ...item, name };
  });
}
