import { textOf } from '../../core/model/file.js';
import type { Language } from '../../core/model/language.js';
import { advise, notes, styleMessages } from './advice.js';
import { constructs } from './constructs.js';
import { mishaps } from './mishaps.js';
import { stub } from './stub.js';
import { styles } from './style.js';
import { syntax } from './syntax.js';

/** Python looks for it in a comment on the first line, or on the second if the first holds no code. */
const encodingLine = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

export const python: Language = {
  title: 'Python',
  extensions: ['.py'],
  abilities: ['calls', 'code', 'keywords', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests', 'trace'],
  numberKinds: 2,
  words: { null: 'None', true: 'True', false: 'False' },
  endOfInput: /^EOFError: EOF when reading a line/,
  grammar: 'python',
  syntax,
  constructs,
  mishaps,
  suites: {
    isSetting: (path) => /(^|\/)(conftest\.py|pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg)$/.test(path),
    packageFile: '__init__.py',
    runsUnasked: (name, marks) =>
      /^((async)?(setup|teardown)(_?(class|module|method|function))?|load_tests|pytest\w*|__\w+__)$/i.test(name) ||
      marks.some((mark) => mark.includes('autouse')),
    inPage: ['unittest', 'doctest'],
  },
  stub,
  showsObjectsWith: 'repr',
  emptyStatement: 'pass',
  editTrials: { tries: 40, cpuMs: 20, by: 'file' },
  run: 'refused',
  systemPackages: ['python3', 'python3-pytest'],
  styles,
  styleMessages,
  notes,
  advise,
  declaresEncoding(data) {
    const name = encodingLine.exec(textOf(data.subarray(0, 1000)))?.[1];
    // Editors write a line that says UTF-8 whatever they save, so such a file is mended like any other.
    return name !== undefined && !/^utf[-_]?8/i.test(name);
  },
};
