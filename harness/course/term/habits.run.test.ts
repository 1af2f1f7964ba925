import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { writeCourse } from './write.js';

testWith('python3')("a crash that comes back is on the student's statement, unless its case is hidden", async () => {
  const cwd = scratch({
    'course.yaml': 'format: 1\ntitle: CS1\ngroups: [{name: labs, weight: 100, grades: [lab1, lab2]}]',
    'lab/assignment.yaml': 'format: 1\ntitle: Lab\nprograms: [{language: python, main: lab.py}]',
    'lab/a.yaml': `format: 1\nstep: A\ntitle: Works\npoints: 2\ncases:
  - {name: one, call: same(1), returns: 1}
  - {name: two, call: same(2), returns: 2, hidden: true}`,
    'class/s1/lab.py': 'def same(n):\n    raise OSError()\n',
    'class/s2/lab.py': 'def same(n):\n    if n == 2:\n        raise OSError()\n    return n\n',
  });
  await stepgrade('grade lab class --out lab1 --no-sandbox --jobs 1'.split(' '), { cwd });
  cpSync(join(cwd, 'lab1'), join(cwd, 'lab2'), { recursive: true });
  await writeCourse(cwd);
  const [first, second] = ['s1', 's2'].map((id) => readFileSync(join(cwd, 'statements', `${id}.html`), 'utf8'));
  expect(first).toContain('Crashes with OSError<small>In lab1 and lab2');
  expect([second.includes('1 of 2'), second.includes('came back')]).toEqual([true, false]);
});

testWith('python3')('a cause and a broken rule come back across assignments that have other cases', async () => {
  const lab = (name, call, returns) => ({
    [`${name}/assignment.yaml`]: `format: 1\ntitle: ${name}\nprograms: [{language: python, main: ${name}.py}]`,
    [`${name}/a.yaml`]: `format: 1\nstep: A\ntitle: Works\npoints: 2\ncases:
  - {name: ${name} works, call: '${call}', returns: ${returns}}
  - {name: ${name} of none, call: '${name}([])', returns: 0}
  - {name: ${name} is explained, rule: {style: docstrings}}`,
  });
  const cwd = scratch({
    'course.yaml': 'format: 1\ntitle: CS1\ngroups: [{name: labs, weight: 100, grades: [lab1, lab2]}]',
    ...lab('last', 'last([4, 5])', 5),
    ...lab('third', 'third([7, 8, 9])', 9),
    'class1/s1/last.py': 'def last(items):\n    return items[len(items)] if items else 0\n',
    'class2/s1/third.py': 'def third(row):\n    return row[3] if row else 0\n',
  });
  for (const line of ['last class1 --out lab1', 'third class2 --out lab2'])
    await stepgrade(`grade ${line} --no-sandbox --jobs 1`.split(' '), { cwd });
  await writeCourse(cwd);
  const statement = readFileSync(join(cwd, 'statements', 's1.html'), 'utf8');
  expect(statement.match(/[^>]+(?=<small>In last and third)/g)).toEqual([
    'Uses an index that is out of range',
    'Breaks the rule &quot;third is explained&quot;',
  ]);
});
