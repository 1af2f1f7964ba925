import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { handedIn, TestCourse } from '../../testing/course.js';

/** In lab1, s1 has 6 of 10 and s2 is excused. In lab2, s1 has nothing and s2 has 4. */
async function twoLabs() {
  const course = new TestCourse({
    'roster.csv': 'username,name,email\ns1,Ann One,s1@example.edu\ns2,Bo Two,s2@example.edu\n',
  });
  const lab1 = await course.grade('lab1', handedIn({ s1: 'a', s2: 'a' }));
  await lab1.decide({ student: 's2', excuse: 'true' });
  await course.grade('lab2', handedIn({ s2: 'b' }));
  const fill = async (sheet, keys = {}) => {
    writeFileSync(course.path('site.csv'), sheet);
    course.plan({ roster: 'roster.csv', gradebook: 'site.csv', ...keys });
    return { said: await course.run(), filled: course.read('course-gradebook.csv') };
  };
  return { course, fill };
}

const canvas = ([a, b, c, d] = ['', '', '', ''], second = 'Lab 2') =>
  `Student,ID,SIS Login ID,Section,${second} (8),Essay (9),Lab 1 (7)\r\n    Points Possible,,,,20,5,100\r\n"One, Ann",11,s1,A,${b},3,${a}\r\n"Two, Bo",12,s2,A,${d},,${c}\r\n`;

test("each site's gradebook gets all its columns at once, and nothing else changes", async () => {
  const { fill } = await twoLabs();
  const blackboard = ([a, b, c, d]) =>
    `"Last Name"\t"First Name"\t"Username"\t"Lab 1 [Total Pts: 10 Score] |551"\t"Lab 2 [Total Pts: 10 Score] |552"\n"One"\t"Ann"\t"s1"\t"${a}"\t"${b}"\n"Two"\t"Bo"\t"s2"\t"${c}"\t"${d}"\n`;
  const brightspace = ([a, b, c, d]) =>
    `Username,Lab 1 Points Grade <Numeric MaxPoints:5>,Lab 2 Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n#s1,${a},${b},#\n#s2,${c},${d},#\n`;
  const moodle = ([a, b, c, d]) =>
    `"First name","Last name","ID number","Email address","Assignment: Lab 1 (Real)","Assignment: Lab 2 (Real)","Course total (Real)"\nAnn,One,,s1@example.edu,${a || '-'},${b || '-'},-\nBo,Two,,s2@example.edu,${c || '-'},${d || '-'},-\n`;
  for (const [sheet, cells, keys] of [
    [canvas, ['60.00', '0.00', 'EX', '8.00']],
    [canvas, ['60.00', '0.00', 'EX', '8.00'], { roster: undefined }],
    [blackboard, ['6.00', '0.00', '', '4.00']],
    [brightspace, ['3.00', '0.00', '', '2.00']],
    [moodle, ['6.00', '0.00', '', '4.00']],
    [moodle, ['60.00', '0.00', '', '40.00'], { outOf: 100 }],
  ]) {
    const { said, filled } = await fill(sheet(['', '', '', '']), keys);
    expect(filled).toBe(sheet(cells));
    expect(said).not.toMatch(/To look at|replaced/);
  }
});

test('a column is never guessed, and a grade on the site is not written over for missing work', async () => {
  const { fill } = await twoLabs();
  const sheet = canvas(['', '15', '', ''], 'Loops');
  expect((await fill(sheet)).said).toMatch(/lab2 is not filled in: .*has no column "Lab 2"/);
  const { said, filled } = await fill(sheet, { columns: { lab2: 'loops' } });
  expect(filled).toBe(canvas(['60.00', '15', 'EX', '8.00'], 'Loops'));
  expect(said).toContain('having a grade on the site and no work here: s1');
  for (const id of ['s1', 's1@example.edu'])
    expect((await fill(canvas(), { ids: { [id]: 'none' } })).filled).toBe(canvas(['', '', 'EX', '8.00']));
  const passFail = await fill(canvas(['100', '', '0', '']));
  expect(passFail.said).toMatch(/lab1 is not filled in: .*complete\/incomplete/);
  expect(passFail.filled).toBe(canvas(['100', '0.00', '0', '8.00']));
  await expect(fill(sheet, { columns: { lab2: 'Lops' } })).rejects.toThrow(/course\.yaml:12: lab2: .*no column "Lops"/);
  await expect(fill(sheet, { columns: { lab2: 'Lab 1' } })).rejects.toThrow(/course\.yaml:12: .*would both fill/);
  await expect(fill('Identifier,Full name,Grade\nParticipant 1,Ann One,\n')).rejects.toThrow('is for one assignment');
});
