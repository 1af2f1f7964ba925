import type { Language } from '../../core/model/language.js';
import { uncheckedCodes } from '../../core/model/memory.js';
import { advise } from './advice.js';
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
  notes: {
    getch: () =>
      'getch() waits for a key here, as on Windows. One that only keeps the window open at the end costs nothing.',
    [uncheckedCodes.machine]: () =>
      'Memory errors were not looked for, since this machine cannot. It needs gcc 12 or later, with its address sanitizer.',
    [uncheckedCodes.build]: () =>
      'Memory errors were not looked for, since the program does not build with the address sanitizer.',
    [uncheckedCodes.size]: () =>
      'The search for memory errors was cut short in some case, since it makes the program slower and larger.',
    'windows-command': (command) => `system("${command}") works only on Windows, so it did nothing here.`,
    'windows-header': (name) => `${name} exists only on Windows. A stand-in with its most common functions was used.`,
    'windows-include': (name) =>
      `Only Windows finds the header "${name}". Write its name with the file's own capitals, and with / between folders.`,
    'windows-path': (path) =>
      `Only Windows finds the file "${path}". Write its name with the file's own capitals, and with / between folders.`,
  },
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
