import { expect, test } from 'vitest';
import { partsOf } from './parts.js';

const file = (name: string, owns: string[], needs: string[] = []) => ({
  name,
  owns: new Set(owns),
  defines: new Set(owns),
  needs: new Set(needs),
});
type File = ReturnType<typeof file>;
const names = (first: File, ...others: File[]): string[][] =>
  Object.values(partsOf(first, others)).map((files: File[]) => files.map(({ name }) => name));

test('what is needed is followed, and a second main or a second definition is left out', () => {
  const others = [file('old', ['main', 'add']), file('deep', ['carry']), file('maths', ['add'], ['carry'])];
  expect(names(file('main', ['main'], ['add']), ...others, file('copy', ['add']), file('extra', ['x']))).toEqual([
    ['main', 'maths', 'deep'],
    ['extra'],
  ]);
});

test('a file of functions is started by the main that calls them', () => {
  expect(names(file('helpers', ['blur']), file('hello', ['main']), file('filter', ['main'], ['blur']))).toEqual([
    ['helpers', 'filter'],
    [],
  ]);
});
