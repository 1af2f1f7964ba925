import { expect, test } from 'vitest';
import { labOf, Term } from '../../testing/term.js';

const work = { 's1/main.py': 'a', 's2/main.py': 'a b' };
const otherCases = { A: [6, 'x'], B: [4, 'y'] };

test.each([
  [{ title: 'Lab 2', main: 'greet.py', steps: otherCases }, 'title, main file and cases'],
  [{ title: 'Lab 2', steps: otherCases }, 'title and cases'],
  [{ folder: 'lab2', steps: otherCases }, 'folder and cases'],
])('another assignment is refused, and changes nothing (%#)', async (lab, differences) => {
  const term = new Term();
  await term.grade(work);
  term.lab = labOf(lab);
  await expect(term.grade(work)).rejects.toThrow(`differs in its ${differences}.`);
  await term.decide({ student: 's1', change: '1' });
  expect(term.sheet('score')).toEqual(['7', '10']);
  await term.grade(work, { sameAssignment: true });
  expect(term.sheet('score')).toEqual(['1', '0']);
});

test('a mended spec is not another assignment', async () => {
  const term = new Term();
  await term.grade(work);
  let lab = {};
  for (const mend of [
    { title: 'Lab 2', steps: { A: [3, 'a'], B: [4, 'x'], C: [3, 'y'] } },
    { folder: 'copy' },
    { main: 'lab.py' },
    { steps: { A: [10, 'b'] } },
  ]) {
    lab = { ...lab, ...mend };
    term.lab = labOf(lab);
    await term.grade();
  }
  expect(term.sheet('score')).toEqual(['0', '10']);
});

const downloads = {
  Blackboard: (lab, n) => `Lab ${lab}_s${n}_attempt_2031-03-0${lab}-12-00-00_main.py`,
  Brightspace: (lab, n) => `${n}-88${lab} - Student 0${n} - Mar ${lab}, 2031 915 AM/main.py`,
  Moodle: (lab, n) => `Student 0${n}_${lab}${n}_assignsubmission_file/main.py`,
  Canvas: (lab, n) => `student_1${n}_90${lab}${n}_${lab === 1 ? 'main' : 'greet'}.py`,
};

test.each(Object.entries(downloads))(
  "another assignment's download from %s is refused, or put right",
  async (_, nameOf) => {
    const term = new Term();
    const download = (lab) => Object.fromEntries([1, 2].map((n) => [nameOf(lab, n), lab === 1 ? 'a' : 'b']));
    await term.grade(download(1));
    await expect(term.grade(download(2))).rejects.toThrow('seems to be for another assignment');
    expect(term.sheet('score', 'attempts')).toEqual(['6 1', '6 1']);
    await term.grade(download(2), { sameAssignment: true });
    expect(term.sheet('score')).toEqual(['4', '4']);
    await term.grade(download(1));
    expect(term.sheet('score')).toEqual(['6', '6']);
  },
);

test('the right download is taken after a wrong first one, whose later times then count for nothing', async () => {
  const term = new Term();
  await term.grade({ [downloads.Blackboard(9, 1)]: 'a b' });
  await term.grade({ [downloads.Blackboard(1, 1)]: 'b' });
  await term.add('s1', 'a', '2031-03-05T10:00');
  expect(term.sheet('score', 'attempt')).toEqual(['6 3']);
  await term.decide({ attempts: 'best' });
  expect(term.sheet('score')).toEqual(['6']);
});

test('where no name tells, a download is refused if it fails everyone who had passed', async () => {
  const term = new Term();
  const download = (...sources) => Object.fromEntries(sources.map((source, n) => [`s${n}/main.py`, source]));
  await term.grade(download('a', 'a', 'a b', 'x'));
  await expect(term.grade(download('y', 'y', 'b', 'y'))).rejects.toThrow('all 3 students whose new work was tried');
  await term.grade(download('y', 'y', 'a', 'y'));
  expect(term.sheet('score', 'attempts')).toEqual(['0 2', '0 2', '6 2', '0 2']);
});
