import type { Language } from '../../core/model/language.js';
import { advise, notes } from './advice.js';
import { syntax } from './syntax.js';

export const c: Language = {
  title: 'C',
  extensions: ['.c', '.h'],
  abilities: ['calls', 'draws', 'clock'],
  numberKinds: 2,
  words: { null: 'NULL', true: 'true', false: 'false' },
  grammar: 'c',
  syntax,
  emptyStatement: ';',
  run: 'optional',
  systemPackages: ['build-essential'],
  checksMemory: true,
  notes,
  advise,
};

export const cpp: Language = {
  ...c,
  title: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.h', '.hpp'],
  abilities: [...c.abilities, 'raises'],
  words: { ...c.words, null: 'nullptr' },
  grammar: 'cpp',
};
