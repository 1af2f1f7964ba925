import { expect, test } from 'vitest';
import { handedIn, TestCourse } from '../../testing/course.js';

test('the roster joins the ids of several course sites', async () => {
  const roster = 'id,name,canvas_user_id,username\nn1,Ann One,11,aone\nn2,Bo Two,12,btwo\n';
  const course = new TestCourse({ 'roster.csv': roster });
  await course.grade('lab1', { 'oneann_11_91_main.py': 'a', 'twobo_12_92_main.py': 'b' });
  await course.grade('lab2', { 'Lab 2_btwo_attempt_2031-03-04-09-15-00_main.py': 'a b' });
  // Moodle's numbers are of that assignment alone, and are not Canvas's.
  await course.grade('lab3', {
    'Ann One_12_assignsubmission_file/main.py': 'b',
    'Bo Two_11_assignsubmission_file/main.py': 'a',
  });
  await course.grade('lab4', handedIn({ 'cs1-lab4-aone': 'a b', 'cs1-lab4-btwo': 'a' }));
  course.plan({ roster: 'roster.csv' });
  const said = await course.run();
  expect(course.sheet('id', 'lab1', 'lab2', 'lab3', 'lab4', 'status')).toEqual([
    'n1|60|0|40|100|final',
    'n2|40|100|60|60|final',
  ]);
  expect(said).toContain('In lab3, matched by name alone, as the roster has none of its ids: 11, 12');
});

test('an id that fits two people or nobody is listed, and is no grade and no final zero until course.yaml says whose it is', async () => {
  const course = new TestCourse({ 'roster.csv': 'id,name,github\nn1,Ann One,sam\nsam,Sam Two,\nn3,Cy Three,\n' });
  await course.grade('lab1', handedIn({ sam: 'a', n3: 'b' }));
  await course.grade('lab2', handedIn({ n1: 'a', cy: 'b', left: 'a' }));
  course.plan({ roster: 'roster.csv' });
  expect(await course.run()).toMatch(
    /lab1: sam: the id fits 2 rows \(Ann One and Sam Two\)\n {2}lab2: cy: not on the roster\n/,
  );
  expect(course.sheet('id', 'lab1', 'lab2', 'status')).toEqual([
    'n1|unmatched|60|not final',
    'n3|40|0|not final',
    'sam|unmatched|0|not final',
  ]);

  course.plan({ roster: 'roster.csv', ids: { 'lab1/sam': 'n1', cy: 'n3', left: 'none' } });
  expect(await course.run()).not.toContain('To look at');
  expect(course.sheet('id', 'lab1', 'lab2', 'status')).toEqual(['n1|60|60|final', 'n3|40|40|final', 'sam|0|0|final']);

  // Someone who has left may still be on the roster, and must not get zeros.
  course.plan({ roster: 'roster.csv', ids: { sam: 'n1', cy: 'none', left: 'none', n3: 'none' } });
  expect(await course.run()).toContain('Left out, as "ids" has them as none: n3 (Cy Three)');
  expect(course.sheet('id')).toEqual(['n1', 'sam']);

  course.plan({ roster: 'roster.csv', ids: { sam: 'n1', cy: 'n1', left: 'none' } });
  expect(await course.run()).toContain('lab2: n1: cy and n1 are the same student');
  expect(course.sheet('lab2')[0]).toBe('unmatched');
});

test('with no roster, only equal ids are one student', async () => {
  const course = new TestCourse();
  await course.grade('lab1', handedIn({ ann: 'a', bo: 'b' }));
  await course.grade('lab2', handedIn({ 'mary-ann': 'a b', Bo: 'a' }));
  course.plan();
  await course.run();
  expect(course.sheet('id', 'lab1', 'lab2', 'status')).toEqual([
    'ann|60|0|final',
    'bo|40|60|final',
    'mary-ann|0|100|final',
  ]);

  await course.grade('lab3', { 'oneann_11_91_main.py': 'a' });
  course.plan();
  expect(await course.run()).toContain('lab3: no other folder has any of its ids');
  expect(course.sheet('status')).not.toContain('final');
});
