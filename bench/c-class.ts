import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { packageFile } from '../harness/host/system/package.js';
import { which } from '../harness/host/system/which.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, type Sample, sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

const caseCount = 10;
/** Of every five students, one leaves the total unset, and one reads past the marks. */
const mistakes = [
  ['total = 0', 'total'],
  ['i < count; i++) total', 'i <= 100; i++) total'],
];

function writeLab(folder: string): void {
  const cases = Array.from({ length: caseCount }, (_, index) => {
    const marks = Array.from({ length: index + 1 }, (_, at) => (at * 37 + index) % 100);
    const total = marks.reduce((sum, mark) => sum + mark);
    return {
      name: `${marks.length} marks`,
      stdin: `${marks.length}\n${marks.join(' ')}\n`,
      transcript: `${total} ${Math.max(...marks)}\n`,
    };
  });
  writeFolder(folder, [
    textFile(
      'assignment.yaml',
      JSON.stringify({ format: 1, title: 'Marks', programs: [{ language: 'c', main: 'marks.c' }] }),
    ),
    textFile('1.yaml', JSON.stringify({ format: 1, step: 'A', title: 'Marks', points: 10, cases })),
  ]);
}

/** Classes of distinct C programs, each of which is built and run twice, for its grade and for its use of memory. */
export async function benchCClasses({ scratch, builds, sizes, rounds = 3 }: Bench): Promise<Figure[]> {
  if (!which('cc')) return [];
  const lab = join(scratch, 'marks');
  writeLab(lab);
  const source = readFileSync(packageFile('bench', 'programs', 'marks.c'), 'utf8');
  const figures: Figure[] = [];
  for (const size of sizes) {
    const input = join(scratch, `c-class-${size}`);
    const programs = Array.from({ length: size }, (_, index) => {
      const [right = '', wrong = ''] = mistakes[index % 5] ?? [];
      return textFile(`student-${index}/marks.c`, source.replace(right, wrong).replaceAll('best', `best${index}`));
    });
    writeFolder(input, programs);
    const gradeWith = (build: string) => async (): Promise<Sample> => {
      const out = join(mkdtempSync(join(scratch, 'grading-')), 'grades');
      const sample = await timed([...commandOf(build), 'grade', lab, input, '--out', out]);
      if (!sample.stdout.startsWith(`${size} of ${size} `)) throw new Error(sample.stdout);
      return sample;
    };
    const [ours = [], other = []] = (await sideBySide(rounds, builds.map(gradeWith))).map(msOf);
    figures.push(
      { name: `C class of ${size}: s`, values: ours.map((ms) => ms / 1000) },
      { name: `C class of ${size}: times the other build`, values: ratios(ours, other), goal: 'at most 3 times 1.1.0' },
    );
  }
  return figures;
}
