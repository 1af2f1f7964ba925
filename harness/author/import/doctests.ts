/** Python files whose docstrings hold their tests, with or without the settings of Berkeley's ok. */
import type { FileEntry } from '../../core/model/file.js';
import { decode } from '../../core/support/decode.js';
import type { Draft, Format, Origin } from './draft.js';
import { readData } from './reading/data-file.js';
import { programOf, sourcesIn, withNames } from './reading/programs.js';
import { besideTests, solutionIn, sorted } from './reading/sorting.js';
import { stepsOf } from './reading/suites.js';
import { isInTestFolder, neededBy } from './reading/test-files.js';

/** doctest itself finds examples by this mark. */
const hasExamples = ({ path, data }: FileEntry): boolean => path.endsWith('.py') && /^[ \t]*>>> /m.test(decode(data));

const startersIn = (files: FileEntry[]): FileEntry[] =>
  besideTests(files, []).filter((file) => hasExamples(file) && !isInTestFolder(file.path));

async function read(origin: Origin): Promise<Draft> {
  const { files, remarks } = origin;
  const okFile = files.find(({ path }) => /^[^/]+\.ok$/.test(path));
  const ok = okFile && readData(okFile);
  const stated = ok?.get('src').words();
  const all = startersIn(files);
  const helpers = new Set<FileEntry>();
  for (const file of all)
    for (const other of await neededBy(
      [file],
      all.filter((each) => each !== file),
    ))
      helpers.add(other);
  const starters = all.filter((file) => (stated ? stated.includes(file.path) : !helpers.has(file)));
  for (const { path } of files.filter((file) => hasExamples(file) && !starters.includes(file)))
    remarks.push(
      isInTestFolder(path)
        ? { file: path, text: 'Only examples in the docstrings of the starter are imported.', points: 0 }
        : { file: path, text: "This is taken for a file of the course's, so its examples are no cases." },
    );
  const questions = ok?.get('default_tests').items() ?? [];
  const defined = (name: string, { data }: FileEntry): boolean =>
    decode(data)
      .split(/^(?:def|class) +/m)
      .some((rest) => rest.startsWith(name) && /^\W/.test(rest.slice(name.length)));
  for (const question of questions.filter((each) => !starters.some((file) => defined(each.text(), file))))
    remarks.push({ ...question.at, text: `The question ${question.text()} is no function of the starter.`, points: 0 });
  const own = stated ?? starters.map(({ path }) => path);
  const steps = (await stepsOf(starters)).map((step, index) => {
    const file = starters[index] as FileEntry;
    const only = questions.map((each) => each.text()).filter((name) => defined(name, file));
    return { program: programOf([file.path]), step: { ...step, only: only.length > 0 ? only : undefined } };
  });
  const parts = await sorted({ tests: [], files, own, solution: solutionIn(origin), isHandedOut: true });
  // An example may import any of the modules that came with the starter.
  const modules = sourcesIn(besideTests(files, [])).filter(({ path }) => !own.includes(path) && !isInTestFolder(path));
  return {
    title: ok?.get('name').text() || undefined,
    ...parts,
    ...withNames(steps),
    provided: [...new Set([...(parts.provided ?? []), ...modules])],
  };
}

export const doctests: Format = {
  title: 'a starter with doctests',
  sign: 'a Python file with >>> examples',
  fits: ({ files }) => startersIn(files).length > 0,
  read,
};
