import type { Language } from '../../core/model/language.js';
export const c: Language = {
  title: 'C',
  extensions: ['.c', '.h'],
  abilities: ['draws'],
  numberKinds: 2,
  words: { null: 'null', true: 'true', false: 'false' },
  grammar: 'c',
  emptyStatement: ';',
  run: 'optional',
  systemPackages: ['build-essential'],
};

export const cpp: Language = { ...c, title: 'C++', extensions: ['.cpp', '.cc', '.cxx', '.h', '.hpp'], grammar: 'cpp' };
