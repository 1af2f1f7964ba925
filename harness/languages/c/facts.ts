import type { Language } from '../../core/model/language.js';
import { advise, notes } from './advice.js';
import { constructs } from './constructs.js';
import { cppStub, cStub } from './stub.js';
import { syntax } from './syntax.js';

/** It needs no header, and no name that the program may have taken. */
const editHead = `extern char *stepgrade_getenv(const char *) __asm__("getenv");
#ifndef STEPGRADE_EDIT
#define STEPGRADE_EDIT
static int stepgrade_edit(void) {
  static int number;
  const char *digit;
  if (!number) for (digit = stepgrade_getenv("STEPGRADE_EDIT"); digit && *digit; digit++) number = 10 * number + *digit - '0';
  return number;
}
#endif
`;

export const c: Language = {
  title: 'C',
  extensions: ['.c', '.h'],
  abilities: ['calls', 'draws', 'clock'],
  numberKinds: 2,
  words: { null: 'NULL', true: 'true', false: 'false' },
  grammar: 'c',
  syntax,
  constructs,
  stub: cStub,
  emptyStatement: ';',
  editTrials: { tries: 32, cpuMs: 20, by: { head: editHead, runs: (edit) => `stepgrade_edit() == ${edit}` } },
  run: 'optional',
  systemPackages: ['build-essential'],
  checksMemory: true,
  notes,
  advise,
};

export const cpp: Language = {
  ...c,
  stub: cppStub,
  title: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.h', '.hpp'],
  abilities: [...c.abilities, 'raises'],
  words: { ...c.words, null: 'nullptr' },
  grammar: 'cpp',
};
