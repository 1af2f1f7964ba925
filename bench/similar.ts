import { join } from 'node:path';
import { generatedClass } from '../fixtures/class.js';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { type Bench, commandOf } from './bench.js';
import { timed } from './measure.js';
import type { Figure } from './table.js';

const size = 1000;
const styles = [
  'total = [n * K for n in values if n % K]',
  'while total and len(values) > K:\n        values.pop()',
  'total = {str(n): (n, K) for n in sorted(values)}',
  'if not values or values[K:]:\n        print(f"{total}", K)',
  'for n in range(K):\n        total += max(values) - n',
];

/** A function whose shape is the student's own, spelled by the digits of their number. */
function ownCode(index: number): string {
  const digits = [...(index + styles.length ** 5).toString(styles.length)].map(Number);
  return `\ndef extra(values, total):\n${digits.map((digit) => `    ${styles[digit]}\n`).join('')}`;
}

/** Compares a class of whole games. The assignment has one rule and no run, since grading is not what is timed. */
export async function benchSimilar({ scratch, python, builds: [build = ''], rounds = 1 }: Bench): Promise<Figure[]> {
  const folder = join(scratch, 'similar');
  const [assignment, input, out] = ['lab', 'class', 'grades'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  const rule = { message: 'Write a function.', require: { python: { kind: 'function_definition' } } };
  const head = { format: 1, title: 'Lab', programs: [{ language: 'python', main: 'game.py' }] };
  const step = { format: 1, step: 'A', title: 'All', points: 1, cases: [{ name: 'has a function', rule }] };
  writeFolder(folder, [
    textFile('lab/assignment.yaml', JSON.stringify(head)),
    textFile('lab/a.yaml', JSON.stringify(step)),
    ...generatedClass(size).map(({ id, source }, index) => textFile(`class/${id}/game.py`, source + ownCode(index))),
  ]);
  await timed([...commandOf(build), 'grade', assignment, input, '--out', out, '--python', python]);
  const samples = [];
  for (let round = 0; round < rounds; round++)
    samples.push(await timed([...commandOf(build), 'similar', out], { lookMs: 250 }));
  return [
    { name: `class of ${size}: similar, s`, values: samples.map(({ ms }) => ms / 1000), goal: 'at most 60' },
    { name: `class of ${size}: similar, MiB`, values: samples.map(({ peakMiB }) => peakMiB), goal: 'at most 1024' },
  ];
}
