import { expect, test } from 'vitest';
import { aliasesOf, hidersFor, uncovered } from './hiding.js';

const members = [
  { id: 'student-01', name: 'Max Åberg', email: 'mab7@example.edu', ownIds: ['20310457'] },
  ...['02', '03', '04', '05'].map((number) => ({ id: `student-${number}`, name: `student-${number}` })),
].map((student) => ({ student, attempts: [] }));
const [named, numbered] = members.map(hidersFor(members));

test.each([
  ['# Max Aberg, mab7@example.edu (20310457)', '# ▒▒▒ ▒▒▒, ▒▒▒ (▒▒▒)'],
  ['print("by ÅBERG, max")', 'print("by ▒▒▒, ▒▒▒")'],
  ['class AbergLab: aberg_total = max(student_01, 2)', 'class ▒▒▒Lab: ▒▒▒_total = max(▒▒▒, 2)'],
  ['"""maberg\nabergmax\nmaximum"""', '"""▒▒▒\n▒▒▒\nmaximum"""'],
])('a name is hidden in %s', (code, shown) => expect(named.code('lab.py', code)).toBe(shown));

test('a word that most names have is not hidden', () => {
  expect(numbered.text('Student 02 wrote student02.py for a student')).toBe('▒▒▒ wrote ▒▒▒.py for a student');
});

test.each([
  ['Good, ▒▒▒ ▒▒▒!\nRename ▒▒▒_total.', 'Good, Max Åberg!\nRename aberg_total.'],
  ['Rename ▒▒▒_total (please).', 'Rename aberg_total (please).'],
  ['Good, ▒▒▒ ▒▒▒.', 'Good, Max Åberg.'],
  ['Nothing of it', 'Nothing of it'],
])('an edited comment gets its names back: %s', (typed, saved) => {
  const stored = 'Good, Max Åberg. Rename aberg_total (see above).';
  expect(uncovered(typed, named.text(stored), stored)).toBe(saved);
});

test('no two students have one alias', () => {
  const ids = Array.from({ length: 3000 }, (_, index) => `s${index}`);
  expect(new Set(aliasesOf('Lab', ids).values()).size).toBe(ids.length);
});
