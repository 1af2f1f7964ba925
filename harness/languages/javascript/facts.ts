import type { Language } from '../../core/model/language.js';
export const javascript: Language = {
  title: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  abilities: ['calls', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests'],
  numberKinds: 1,
  words: { null: 'null', true: 'true', false: 'false' },
  grammar: 'javascript',
  emptyStatement: ';',
  run: 'refused',
  systemPackages: [],
  keepsNodeModules: true,
};
