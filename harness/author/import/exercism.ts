/** An exercise of Exercism. */
import { basename } from 'pathe';
import { type FileEntry, textFile } from '../../core/model/file.js';
import { decode } from '../../core/support/decode.js';
import { type Draft, type Format, fileAt, type Origin } from './draft.js';
import { readData } from './reading/data-file.js';
import { languageOfPath, parsed } from './reading/programs.js';
import { stepsOf, suiteDraft } from './reading/suites.js';
import { annotationsIn, nodesOf } from './reading/test-files.js';

/** An exercise comes with all but its first test turned off, and Exercism's own runners turn them on. */
async function turnedOn(file: FileEntry): Promise<FileEntry> {
  const source = await parsed(file);
  const cuts = [
    ...annotationsIn(source, /^(Disabled|Ignore)$/).map(({ start, text }) => ({ start, length: text.length })),
    ...nodesOf(source)
      .filter(({ field, text }) => (field === 'function' || field === 'object') && /^x(test|it|describe)$/.test(text))
      .map(({ start }) => ({ start, length: 1 })),
  ];
  const cut = (text: string, { start, length }: (typeof cuts)[number]): string =>
    text.slice(0, start) + text.slice(start + length);
  return cuts.length > 0 ? textFile(file.path, cuts.reduceRight(cut, source.text)) : file;
}

async function read(origin: Origin): Promise<Draft> {
  const listed = readData(fileAt(origin.files, '.meta/config.json') as FileEntry).get('files');
  const filesOf = (key: string): FileEntry[] =>
    listed
      .get(key)
      .items()
      .map((item) => {
        const file = fileAt(origin.files, item.text());
        if (!file) throw item.mistake(`must be a file of the exercise, and ${item.text()} is not`);
        return file;
      });
  const [stubs, written] = [filesOf('solution'), filesOf('test')];
  if (stubs.length === 0 || written.length === 0) throw listed.mistake('must name a "solution" and a "test"');
  if (!written.every(({ path }) => /^(python|java|javascript|typescript)$/.test(languageOfPath(path) ?? '')))
    throw listed.get('test').mistake('must be in Python, Java, JavaScript or TypeScript');
  const tests = await Promise.all(written.map(turnedOn));
  const examples = [...filesOf('example'), ...filesOf('exemplar')];
  const solution = examples.map((file) => {
    const name = basename(file.path);
    const stub = stubs.find(({ path }) => basename(path) === name) ?? (examples.length === 1 ? stubs[0] : undefined);
    return { ...file, path: stub?.path ?? name };
  });
  const draft = await suiteDraft(
    { ...origin, solution: origin.solution ?? (solution.length > 0 ? solution : undefined) },
    {
      tests,
      steps: await stepsOf(tests),
      own: stubs.map(({ path }) => path),
      files: origin.files.filter((file) => !written.includes(file)),
      isHandedOut: true,
    },
  );
  const handout = ['introduction', 'instructions', 'instructions.append']
    .flatMap((name) => fileAt(origin.files, `.docs/${name}.md`) ?? [])
    .map(({ data }) => decode(data));
  return { ...draft, beside: undefined, starter: stubs, handout: handout.join('\n') };
}

export const exercism: Format = {
  title: 'an Exercism exercise',
  sign: '.meta/config.json',
  fits: ({ files }) => Boolean(fileAt(files, '.meta/config.json')),
  read,
};
