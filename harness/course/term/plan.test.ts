import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { handedIn, TestCourse } from '../../testing/course.js';
import { readPlan } from './plan.js';

const yaml = `format: 1
title: CS1
lateDays: 3
groups:
  - name: labs
    weight: 40
    dropLowest: 1
    grades:
      - lab1
  - { name: project, weight: 60, grades: [project] }
`;

test('course.yaml is read as people write it', () => {
  const text = `\ufeff${yaml.replace('40', '40%').replace('CS1', '101').replace('lab1', '.\\grades\\01\\').replaceAll('\n', '\r\n')}`;
  const { title, lateDays, entries } = readPlan(new TestCourse({ 'course.yaml': text }).folder);
  expect([title, lateDays]).toEqual(['101', 3]);
  expect(entries.map(({ name, group }) => [name, group.weight, group.dropLowest])).toEqual([
    ['grades/01', 40, 1],
    ['project', 60, 0],
  ]);
});

test.each([
  ['format: 1', 'format: 2', ':1: format:'],
  ['lateDays', 'latedays', ':3: latedays: There is no such key here. Did you mean "lateDays"?'],
  ['lateDays: 3', 'lateDays: 1.5', ':3: lateDays: Give a whole number'],
  ['lateDays: 3', 'lateDays: -1', ':3: lateDays: Give a whole number'],
  ['lateDays: 3', 'lateDays:', ':3: lateDays: Expected a number, but found nothing.'],
  ['weight: 40', 'weight: forty', ':6: weight: Give a number'],
  ['weight: 40', 'weight: -40', ':6: weight: Give a number'],
  ['weight: 40', 'weight: [40]', ':6: weight: Expected a number, but found a list.'],
  ['    weight: 40\n', '', ':5: weight: This key is missing.'],
  ['dropLowest: 1', 'dropLowest: yes', ':7: dropLowest: Give a whole number'],
  ['name: project', 'name: labs', ':10: name: Another group is named "labs" too.'],
  ['[project]', '[./lab1/]', ':10: grades: The folder lab1 is named twice'],
  ['[project]', '[.]', ':10: grades: Keep course.yaml outside'],
  ['[project]', 'project', ':10: grades: Expected a list'],
  ['lateDays: 3', 'columns: {lab: One}', ':3: lab: No group has this grade folder. Did you mean "lab1"?'],
  [/weight: \d+/g, 'weight: 0', ':4: groups: Every weight is 0'],
])('%s as %j is refused at its line', (from, to, message) => {
  const { folder } = new TestCourse({ 'course.yaml': yaml.replace(from, to) });
  expect(() => readPlan(folder)).toThrow(`course.yaml${message}`);
});

test('a folder that is missing or cannot count is an error at its line, and nothing is written', async () => {
  const course = new TestCourse({ 'course.yaml': yaml });
  await course.grade('lab1', handedIn({ s1: 'a' }));
  await expect(course.run()).rejects.toThrow(/course\.yaml:10: grades: There is no folder .*project\./);
  mkdirSync(course.path('project'));
  await expect(course.run()).rejects.toThrow(/course\.yaml:10: .*project is not a grade folder/);
  await course.grade('project', handedIn({ s1: 'a' }));
  for (const [line, message] of [
    ['roster: none.csv', /course\.yaml:11: roster: .*none\.csv is not a file/],
    ['gradebook: course.csv', /course\.yaml:11: gradebook: stepgrade writes a file named course\.csv/],
    ['ids: {s1: s9}', /course\.yaml:11: s1: s9 is not in the course/],
  ]) {
    writeFileSync(course.path('course.yaml'), `${yaml}${line}\n`);
    await expect(course.run()).rejects.toThrow(message);
  }
  writeFileSync(course.path('course.yaml'), yaml);
  const marker = course.read('project/.stepgrade.json');
  writeFileSync(course.path('project/.stepgrade.json'), marker.replace('true', 'false'));
  await expect(course.run()).rejects.toThrow(/course\.yaml:10: .*has not finished with project/);
  expect(() => course.read('course.csv')).toThrow('ENOENT');
});
