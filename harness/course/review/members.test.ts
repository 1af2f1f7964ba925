import { expect, test } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { Term } from '../../testing/term.js';
import { proposalOf, studentForms } from './page/forms.js';
import { classView } from './views.js';

test("a group's forms offer each member, also for a first decision", async () => {
  const people = [1, 2].map((n) => `Participant ${n},Student 0${n},Team A,10,\n`);
  const folder = scratch({ 'sheet.csv': `Identifier,Full name,Group,Maximum Grade,Grade\n${people.join('')}` });
  const term = new Term();
  await term.grade({ 'Team A_2_assignsubmission_file/main.py': 'a b' }, { gradebook: `${folder}/sheet.csv` });
  const view = classView(await term.open());
  const { score } = studentForms(view.students[0], view);
  const [whole, , [student, name]] = score.fields.at(-1).choices;
  expect([whole, name]).toEqual([[score.draft.student, 'The whole group'], 'Student 02']);
  const { make } = proposalOf(score, { ...score.draft, student, score: '4' });
  expect((await term.decide(make)).moves).toMatchObject([{ id: 'member-2', from: 10, to: 4 }]);
});
