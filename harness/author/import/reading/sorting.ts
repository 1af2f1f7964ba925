/** Sorts the files that lie with some tests into the student's, the provided ones, and those that only the tests get. */
import { basename } from 'pathe';
import type { FileEntry } from '../../../core/model/file.js';
import { dataFilesIn } from '../../discover.js';
import { type Draft, type Origin, within } from '../draft.js';
import { languageOfPath, parsed, programOf, sourcesIn } from './programs.js';
import { isInTestFolder, neededBy, nodesOf } from './test-files.js';

/** What only a repository, an editor or a build tool needs. */
const isScaffolding = ({ path }: FileEntry): boolean =>
  /(^|\/)\.|^(gradle|target)\/|^(gradlew|mvnw)|^[^/]+\.(md|pdf|zip|lock)$|\.(class|pyc|iml|gradle)$/i.test(path) ||
  /^(LICEN[CS]E.*|pom\.xml|package-lock\.json|Pipfile|requirements.*\.txt|eslint\.config\.\w+)$/i.test(path);

/** A build tool adds the other parts, so the machine's whole JUnit is used. */
const isPartOfJUnit5 = ({ path }: FileEntry): boolean => /jupiter|junit-platform-(?!console-standalone)/.test(path);

const solutionFolder = /^(solutions?|reference)\//i;

/** What the user named, or else what a folder called solution holds. */
export function solutionIn({ solution, files }: Origin): FileEntry[] | undefined {
  const folder = files.find(({ path }) => solutionFolder.test(path) && languageOfPath(path))?.path.split('/')[0];
  return solution ?? (folder === undefined ? undefined : within(folder, files));
}

export const besideTests = (files: FileEntry[], tests: FileEntry[]): FileEntry[] =>
  files.filter((file) => !tests.includes(file) && !isScaffolding(file) && !solutionFolder.test(file.path));

export interface Sorting {
  tests: FileEntry[];
  /** The files that the grader used, the tests among them. */
  files: FileEntry[];
  /** The paths of the student's files. */
  own: string[];
  solution: FileEntry[] | undefined;
  /** Students get these files. */
  isHandedOut: boolean;
}

export async function sorted({
  tests,
  files,
  own,
  solution,
  isHandedOut,
}: Sorting): Promise<Omit<Draft, 'programs' | 'steps'>> {
  const others = besideTests(files, tests);
  const ownNames = own.map((path) => basename(path));
  const program = others.filter(({ path }) => own.includes(path));
  const rest = others.filter(({ path }) => !ownNames.includes(basename(path)));
  const answer = solution && placed(solution, own, tests);
  const code = [...(answer ?? []), ...program];
  const isGiven = (file: FileEntry): boolean =>
    /\.jar$/.test(file.path)
      ? !isPartOfJUnit5(file)
      : isHandedOut && !isInTestFolder(file.path) && /^makefile$|\.(txt|csv|tsv|dat)$/i.test(file.path);
  const provided = new Set([
    ...(code.length > 0 ? await neededBy(code, rest) : await baseTypesIn(rest)),
    ...dataFilesIn([...code, ...rest.filter(({ path }) => !languageOfPath(path))], programOf(own)).filter(
      (file) => rest.includes(file) && !isInTestFolder(file.path),
    ),
    ...rest.filter(isGiven),
  ]);
  return {
    files:
      tests.length > 0 ? [...tests, ...rest.filter((file) => !provided.has(file) && !file.path.endsWith('.jar'))] : [],
    provided: [...provided],
    solution: answer,
    beside: { files: program, isHandedOut },
  };
}

/** The solution's files at the paths where the tests look for them, and without its copy of the tests. */
function placed(solution: FileEntry[], own: string[], tests: FileEntry[]): FileEntry[] {
  const files = besideTests(solution, []).filter(({ path }) => !tests.some((test) => test.path === path));
  const [only, ...more] = sourcesIn(files);
  const pathOf = (file: FileEntry): string | undefined => {
    if (
      file === only &&
      more.length === 0 &&
      own.length === 1 &&
      languageOfPath(own[0] ?? '') === languageOfPath(file.path)
    )
      return own[0];
    return own.find((path) => path.endsWith(`/${file.path}`) && !files.some((other) => other.path === path));
  };
  return files.map((file) => ({ ...file, path: pathOf(file) ?? file.path }));
}

/** With no program to ask what it needs: Java's interfaces and abstract classes, on which a student's class may build. */
async function baseTypesIn(files: FileEntry[]): Promise<FileEntry[]> {
  const java = files.filter(({ path }) => path.endsWith('.java') && !isInTestFolder(path));
  const sources = await Promise.all(java.map(parsed));
  return java.filter((_, index) =>
    nodesOf(sources[index] as (typeof sources)[number]).some(
      ({ kind, depth }) => (kind === 'interface_declaration' && depth === 1) || (kind === 'abstract' && depth === 3),
    ),
  );
}
