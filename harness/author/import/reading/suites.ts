/** Makes an assignment of test files that are run as they are. */
import { basename } from 'pathe';
import { type FileEntry, textOf } from '../../../core/model/file.js';
import type { ProgramSpec } from '../../../core/model/language.js';
import type { Draft, DraftStep, Origin, Remark } from '../draft.js';
import { Broken } from './data-file.js';
import { languageOfPath, parsed, programOf, sourcesIn, withNames } from './programs.js';
import { besideTests, solutionIn, sorted } from './sorting.js';
import { annotationsIn, isInTestFolder, names, stemOf, testedBy } from './test-files.js';

/** The paths of the student's files. `stated` are those that the format names. */
export async function ownFiles(origin: Origin, tests: FileEntry[], stated: string[] = []): Promise<string[]> {
  const others = besideTests(origin.files, tests);
  const tested = stated.length > 0 ? stated : origin.main ? [] : await testedBy(tests, others);
  const solved = sourcesIn(besideTests(solutionIn(origin) ?? [], []))
    .map(({ path }) => path)
    .filter((path) => !isInTestFolder(path) && !tests.some((test) => basename(test.path) === basename(path)));
  const placeOf = (path: string): string | undefined =>
    [...tested, ...others.map((file) => file.path)].find((other) => `/${other}`.endsWith(`/${path}`));
  // A solution of one file may have any name.
  const isRenamed = solved.length === 1 && tested.length === 1 && !placeOf(solved[0] as string);
  const own =
    stated.length > 0 || solved.length === 0 || isRenamed ? tested : solved.map((path) => placeOf(path) ?? path);
  const main = origin.main && (placeOf(origin.main) ?? origin.main);
  const all = [...new Set([...(main ? [main] : []), ...own])];
  if (all.length === 0)
    throw new Broken(
      { file: tests[0]?.path ?? origin.name },
      'It is not clear which file these tests are about. Name the file that students hand in with --main, or give --solution.',
    );
  return all;
}

/** Test files that have no file of the student's in common grade a program each, so that one may be left out. */
export async function programsOf(tests: FileEntry[][], own: string[]): Promise<ProgramSpec[]> {
  const used = await Promise.all(
    tests.map(async (files) => {
      const sources = await Promise.all(files.map(parsed));
      return own.filter((path) => sources.some((source) => names(source, path)));
    }),
  );
  const isApart = used.every(
    (a) => a.length > 0 && used.every((b) => `${a}` === `${b}` || !a.some((path) => b.includes(path))),
  );
  const all = [...new Set([...used.flat(), ...own])];
  return used.map((paths) => programOf(isApart && new Set(used.map(String)).size > 1 ? paths : all));
}

async function hasWeights(file: FileEntry): Promise<boolean> {
  const source = await parsed(file);
  return (
    source.calls.some(
      ({ name, node }) => /^(weight|partial_credit)$/.test(name) && node.parent?.kind === 'decorator',
    ) || annotationsIn(source, /^GradedTest$/).length > 0
  );
}

/** A step for each file. Where some tests have weights, the others are worth nothing. */
export async function stepsOf(tests: FileEntry[]): Promise<DraftStep[]> {
  const weighted = await Promise.all(tests.map(hasWeights));
  return tests.map(({ path }, index) => ({
    title: titleOf(path),
    points: weighted[index] ? undefined : weighted.includes(true) ? 0 : 'one for each test',
    suite: [path],
  }));
}

function titleOf(path: string): string {
  const words = stemOf(path)
    .replace(/^test_|[-_.](test|spec)s?$|(?<=.)Tests?$/g, '')
    .replace(/[-_]/g, ' ');
  return words.replace(/^./, (first) => first.toUpperCase()) || 'Tests';
}

/** Tests of one assignment are in one language. The others are remarked on. */
export function inOneLanguage(tests: FileEntry[], { remarks }: Origin): FileEntry[] {
  const familyOf = ({ path }: FileEntry): string | undefined => languageOfPath(path)?.replace('type', 'java');
  const isKept = (file: FileEntry): boolean => familyOf(file) === familyOf(tests[0] as FileEntry);
  for (const { path } of tests.filter((file) => !isKept(file)))
    remarks.push({
      file: path,
      text: `These tests are in another language than ${tests[0]?.path}. Import them apart.`,
      points: 0,
    });
  return tests.filter(isKept);
}

/** Settings that no suite takes, each by its file and its line. */
const unreadSettings: [RegExp, RegExp, string][] = [
  [/^(jest|vitest?)\.config\./, /^/, 'No configuration of Jest or vitest is read.'],
  [/^package\.json$/, /^\s*"jest"\s*:\s*\{/, 'No configuration of Jest or vitest is read.'],
  [/\.(ini|toml|cfg)$/, /^\s*addopts\b/, "pytest's options are not used, so they select no tests."],
  [
    /\.(ini|toml|cfg)$/,
    /^\s*python_(files|functions)\b/,
    'Only files with a function named test… were looked for. Add any other to "suite".',
  ],
];

const remarksOnSettings = (files: FileEntry[]): Remark[] =>
  files.flatMap(({ path, data }) =>
    unreadSettings.flatMap(([file, setting, text]) => {
      const lines = file.test(basename(path)) ? textOf(data).split('\n') : [];
      const index = lines.findIndex((line) => setting.test(line));
      return index < 0 ? [] : [{ file: path, line: index + 1, text }];
    }),
  );

export interface Suites {
  tests: FileEntry[];
  steps: DraftStep[];
  own: string[];
  /** The files that the grader used, if not all. */
  files?: FileEntry[];
  isHandedOut: boolean;
}

export async function suiteDraft(
  origin: Origin,
  { tests, steps, own, files = origin.files, isHandedOut }: Suites,
): Promise<Draft> {
  origin.remarks.push(...remarksOnSettings(files));
  const programs = await programsOf(
    steps.map(({ suite }) => tests.filter(({ path }) => suite?.includes(path))),
    own,
  );
  return {
    ...(await sorted({ tests, files, own, solution: solutionIn(origin), isHandedOut })),
    ...withNames(steps.map((step, index) => ({ step, program: programs[index] as ProgramSpec }))),
  };
}
