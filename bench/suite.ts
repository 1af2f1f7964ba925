import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { packageFile } from '../harness/host/system/package.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, type Sample, sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

/** Of every five students, one takes the wrong middle, and one counts a word once too seldom. */
const mistakes = [
  ['len(ordered) // 2', '(len(ordered) - 1) // 2'],
  ['get(word, 0) + 1', 'get(word, -1) + 1'],
];

/** Classes of distinct programs with 20 pytest tests, against pytest itself for each student, on every core. */
export async function benchSuites({ scratch, python, builds, sizes, rounds = 3 }: Bench): Promise<Figure[]> {
  if (spawnSync(python, ['-c', 'import pytest']).status !== 0) return [];
  const read = (name: string): string => readFileSync(packageFile('bench', 'programs', name), 'utf8');
  const [source, tests] = [read('stats.py'), read('test_stats.py')];
  const lab = join(scratch, 'stats');
  const programs = [{ language: 'python', main: 'stats.py' }];
  writeFolder(lab, [
    textFile('assignment.yaml', JSON.stringify({ format: 1, title: 'Stats', programs })),
    textFile('1.yaml', JSON.stringify({ format: 1, step: 'A', title: 'Stats', points: 20, suite: 'test_stats.py' })),
    textFile('test_stats.py', tests),
  ]);
  const figures: Figure[] = [];
  for (const size of sizes) {
    const students = Array.from({ length: size }, (_, index) => {
      const [right = '', wrong = ''] = mistakes[index % 5] ?? [];
      return textFile(`student-${index}/stats.py`, source.replace(right, wrong).replaceAll('total', `total${index}`));
    });
    const input = join(scratch, `suite-class-${size}`);
    writeFolder(input, students);
    const grade = async (): Promise<Sample> => {
      const out = join(mkdtempSync(join(scratch, 'grading-')), 'grades');
      const sample = await timed([...commandOf(builds[0]), 'grade', lab, input, '--out', out, '--python', python]);
      if (!sample.stdout.startsWith(`${size} of ${size} `)) throw new Error(sample.stdout);
      return sample;
    };
    const plainly = async (): Promise<Sample> => {
      const folder = mkdtempSync(join(scratch, 'pytest-'));
      const copies = students.map(({ path }) => textFile(path.replace('stats.py', 'test_stats.py'), tests));
      writeFolder(folder, [...students, ...copies]);
      const each = `cd "$1" && PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 "$0" -m pytest -q; [ $? -le 1 ]`;
      const all = `cd "$1" && ls | xargs -n 1 -P ${availableParallelism()} sh -c '${each}' "$0"`;
      return timed(['/bin/sh', '-c', all, python, folder]);
    };
    const [ours = [], plain = []] = (await sideBySide(rounds, [grade, plainly])).map(msOf);
    figures.push(
      { name: `pytest suite, class of ${size}: s`, values: ours.map((ms) => ms / 1000) },
      { name: `pytest for each of ${size}: s`, values: plain.map((ms) => ms / 1000) },
      { name: `pytest suite, class of ${size}: times as fast`, values: ratios(plain, ours), goal: 'at least 2' },
    );
  }
  return figures;
}
