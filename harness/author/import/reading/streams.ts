/** Cases whose input and output lie in files. */
import type { FileEntry } from '../../../core/model/file.js';
import type { RawCase } from '../../../core/spec/schema.js';
import type { Remark } from '../draft.js';

export interface Pair {
  input: FileEntry;
  output: FileEntry;
}

const largest = 16 * 2 ** 20;

/** Why no case can be made of it. */
export function excessOf({ input, output }: Pair): Omit<Remark, 'points'> | undefined {
  const file = [input, output].find(({ data }) => data.length > largest);
  return file && { file: file.path, text: 'It has more than 16 MiB, which is the limit.' };
}

/** The case's keys, and its files by their paths in the assignment. */
export function streamsOf({ input, output }: Pair): {
  keys: Pick<RawCase, 'stdin' | 'transcript'>;
  files: FileEntry[];
} {
  const placed = (file: FileEntry): FileEntry => ({
    ...file,
    path: `tests/${file.path.replace(/^(tests?|data)\//, '')}`,
  });
  const [stdin, transcript] = [placed(input), placed(output)];
  return { keys: { stdin: { path: stdin.path }, transcript: { path: transcript.path } }, files: [stdin, transcript] };
}

/** Room for twice the longest output, where the usual limit has none. */
export function outputLimitFor(pairs: Pair[], usual = 256): number | undefined {
  const needed = pairs.reduce((most, { output }) => Math.max(most, Math.ceil(output.data.length / 512)), 0);
  return needed > usual ? Math.min(needed, largest / 1024) : undefined;
}
