import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generatedClass } from '../fixtures/class.js';
import { textFile } from '../harness/core/model/file.js';
import { groupBy } from '../harness/core/support/lists.js';
import { put } from '../harness/course/folder/disk.js';
import type { ClassFacts } from '../harness/course/folder/facts.js';
import { Store } from '../harness/course/folder/store.js';
import type { Entry } from '../harness/course/marking/entries.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { packageFile } from '../harness/host/system/package.js';
import { type Bench, commandOf } from './bench.js';
import { timed } from './measure.js';
import type { Figure } from './table.js';

const [size, distinct, markers] = [300, 30, 6];
const ids = Array.from({ length: size }, (_, index) => `student-${String(index + 1).padStart(4, '0')}`);
const names = Array.from({ length: 10 }, (_, index) => `lab${index + 1}`);

/** A folder in which the whole class has the work of the few that were graded. One in seven is late, and one in 23 missing. */
function copyToClass(from: Store, to: Store, number: number): void {
  const facts = from.classFacts() as ClassFacts;
  const timeOf = (days: number): string => `2021-${String(number + 1).padStart(2, '0')}-0${1 + days}T12:00`;
  const members = ids.filter((_, index) => (index + number) % 23 > 0);
  const marks: Entry[] = [];
  for (const [index, id] of members.entries()) {
    const { folder = '', attempts } = from.member(facts.members[(index + number) % distinct] as string);
    for (const { work, ...marked } of attempts) {
      to.saveUpload(id, { work }, from.upload(folder, { work }));
      to.saveMarked(id, { work }, marked);
      const time = timeOf((index + number) % 7 > 0 ? 0 : 1 + (index % 3));
      to.saveLedger(id, { student: { id, name: id }, attempts: [{ work, time }] });
      const items = (index + number) % 4 > 0 ? [] : ['names'];
      const made = { id, by: `ta-${index % markers}`, time, replaces: [] };
      marks.push({ kind: 'mark', ...made, student: id, step: 'design', work, items, comments: [] });
    }
  }
  for (const [by, own] of groupBy(marks, (mark) => mark.by))
    put(to.path('marks', `${by}.jsonl`), own.map((mark) => `${JSON.stringify(mark)}\n`).join(''));
  to.write('class', { ...facts, members });
  cpSync(from.path('.stepgrade.json'), to.path('.stepgrade.json'));
  writeFileSync(to.path('adjustments.yaml'), `decisions: [{due: "${timeOf(0)}", perDay: 10%}]\n`);
}

/** A term of ten Guessing Games, each with a step that is marked by hand, a late policy, and a column in the gradebook. */
export async function benchCourse({ scratch, python, builds: [build = ''], rounds = 3 }: Bench): Promise<Figure[]> {
  const folder = join(scratch, 'course');
  const at = (name: string): string => join(folder, name);
  const seconds = async (...args: string[]): Promise<number> => (await timed([...commandOf(build), ...args])).ms / 1000;
  const rubric = [{ id: 'names', text: 'Unclear names', points: -3 }];
  const groups = [{ name: 'labs', weight: 100, dropLowest: 1, grades: names }];
  const header = `Student,ID,SIS Login ID,Section,${names.map((name, index) => `${name} (${index + 1})`)}\n    Points Possible,,,${',100'.repeat(names.length)}\n`;
  cpSync(packageFile('specs', 'guessing-game'), at('game'), { recursive: true });
  writeFolder(folder, [
    textFile('game/design.yaml', JSON.stringify({ format: 1, step: 'design', title: 'Design', points: 10, rubric })),
    textFile('course.yaml', JSON.stringify({ format: 1, title: 'CS1', gradebook: 'canvas.csv', lateDays: 3, groups })),
    textFile('canvas.csv', header + ids.map((id, index) => `${id},${7001 + index},${id},A\n`).join('')),
    ...generatedClass(distinct).map(({ id, source }) => textFile(`class/${id}/guessing_game.py`, source)),
  ]);
  await seconds('grade', at('game'), at('class'), '--out', at('graded'), '--python', python, '--zone', 'UTC');
  for (const [number, name] of names.entries()) {
    copyToClass(new Store(at('graded')), new Store(at(name)), number);
    await seconds('adjust', at(name));
  }
  const first = await seconds('course', folder);
  const [again, adjusts]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    again.push(await seconds('course', folder));
    adjusts.push(await seconds('adjust', at('lab1'), ids[1 + 21 * round] as string, '--handed-in', '2021-01-04T12:00'));
  }
  const term = `term of ${size} in ${names.length} assignments`;
  return [
    { name: `${term}: course, s`, values: again, goal: 'at most 5' },
    { name: `${term}: course, writing late days into all ten, s`, values: [first] },
    { name: `${term}: adjust, with late days spent again, s`, values: adjusts },
  ];
}
