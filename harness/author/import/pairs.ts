/** Files of input, each with a file of the output that it must give, as for `diff`. */
import { dirname } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import { groupBy } from '../../core/support/lists.js';
import type { Draft, DraftStep, Format, Origin, Remark } from './draft.js';
import { inAnyLanguage, languageOfPath, sourcesIn } from './reading/programs.js';
import { excessOf, outputLimitFor, type Pair, streamsOf } from './reading/streams.js';

const inputWords = 'inputs?|stdin|in';
/** These say that the file is what is expected, where `out` may be what some run printed. */
const answerWords = 'expected|exp|answers?|ans|ok|sol';
const outputWords = `${answerWords}|outputs?|stdout|out|res`;
const word = (words: string): RegExp => new RegExp(`(?<![a-z])(?:${words})(?![a-z])`, 'gi');
const anyRole = word(`${inputWords}|${outputWords}`);

/** What `1.in` and `1.out` have in common, as do `in/1.txt` and `out/1.txt`, or `input1.txt` and `output1.txt`. */
const keyOf = ({ path }: FileEntry): string =>
  path
    .replace(/\.txt$/i, '')
    .replace(anyRole, '')
    .split('/')
    .map((part) => part.replace(/^[-_. ]+|[-_. ]+$/g, '').replace(/([-_. ])[-_. ]+/g, '$1'))
    .filter(Boolean)
    .join('/');

const isInput = ({ path }: FileEntry): boolean => word(inputWords).test(path.match(anyRole)?.at(-1) ?? '');
const isHidden = (key: string): boolean => word('hidden|secret|private').test(key);

function pairsIn(files: FileEntry[]): { pairs: (Pair & { key: string })[]; remarks: Remark[] } {
  const pairs: (Pair & { key: string })[] = [];
  const remarks: Remark[] = [];
  const data = files.filter(
    ({ path }) => path.match(anyRole) && !languageOfPath(path) && !/(^|\/)\.|\.(md|pdf|sh)$/.test(path),
  );
  for (const [key, group] of groupBy(data, keyOf)) {
    const input = group.find(isInput);
    const outputs = group.filter((file) => !isInput(file));
    const output = outputs.find(({ path }) => word(answerWords).test(path)) ?? outputs[0];
    if (input && output) pairs.push({ key, input, output });
    for (const { path: file } of group.filter((other) => !(input && output && [input, output].includes(other)))) {
      if (input && output)
        remarks.push({ file, text: `It is not used: the test is ${input.path} with ${output.path}.` });
      else if (input) remarks.push({ file, text: 'This input has no file of output.', points: 1 });
      else remarks.push({ file, text: 'This output has no file of input.', points: 1 });
    }
  }
  return { pairs, remarks };
}

/** Files such as `1.args` or `1/run.sh`, which may say more about a test than its two files do. */
function extrasOf(keys: Set<string>, files: FileEntry[]): Remark[] {
  return files
    .filter(({ path }) => !path.match(anyRole) && !languageOfPath(path))
    .filter(({ path }) => keys.has(path.replace(/\.\w+$/, '')) || keys.has(dirname(path)))
    .map(({ path }) => ({ file: path, text: 'It is not read: only the input and the output of this test are.' }));
}

async function read(origin: Origin): Promise<Draft> {
  const { files, remarks } = origin;
  const found = pairsIn(files);
  remarks.push(...found.remarks, ...extrasOf(new Set(found.pairs.map(({ key }) => key)), files));
  const pairs = found.pairs.filter((pair) => {
    const excess = excessOf(pair);
    if (excess) remarks.push({ ...excess, points: 1 });
    return !excess;
  });
  const steps = [...groupBy(pairs, ({ key }) => dirname(key))].map(
    ([folder, group]): DraftStep => ({
      title: folder === '.' ? 'Tests' : folder,
      points: group.length,
      cases: group.map((pair) => ({
        name: pair.key.replace(/.*\//, '') || 'test',
        hidden: isHidden(pair.key) || undefined,
        ...streamsOf(pair).keys,
      })),
    }),
  );
  const sources = sourcesIn(files);
  const code = origin.solution ?? (sources.length > 0 ? sources : undefined);
  return {
    programs: code ? [await origin.programIn(code)] : inAnyLanguage(),
    steps,
    files: pairs.flatMap((pair) => streamsOf(pair).files),
    solution: origin.solution,
    beside: { files: sources, isHandedOut: false },
    limits: { outputKiB: outputLimitFor(pairs) },
  };
}

export const pairs: Format = {
  title: 'pairs of input and output files',
  sign: '1.in and 1.out, or the like',
  fits: ({ files }) => pairsIn(files).pairs.length > 0,
  read,
};
