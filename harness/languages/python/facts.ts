import { textOf } from '../../core/model/file.js';
import type { Language } from '../../core/model/language.js';
import { advise, styleMessages } from './advice.js';
import { styles } from './style.js';
import { syntax } from './syntax.js';

/** Python looks for it in a comment on the first line, or on the second if the first holds no code. */
const encodingLine = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

export const python: Language = {
  title: 'Python',
  extensions: ['.py'],
  abilities: ['calls', 'keywords', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests'],
  numberKinds: 2,
  words: { null: 'None', true: 'True', false: 'False' },
  grammar: 'python',
  syntax,
  emptyStatement: 'pass',
  run: 'refused',
  systemPackages: ['python3', 'python3-pytest'],
  styles,
  styleMessages,
  notes: {
    'trial-calls': () =>
      'This line runs whenever the file is imported, and changes what later calls give, so some cases ran without it. Put it under: if __name__ == "__main__":',
    unguarded: () =>
      'This line starts the program whenever the file is imported. Put it under: if __name__ == "__main__":',
    'letter-case': (path) =>
      `The file is called ${path}. Only some systems, such as Windows, find it by a name with other capitals.`,
    backslash: (path) => `A backslash in a path works only on Windows. Write ${path}, which works everywhere.`,
    'windows-1252': () =>
      'The file that is read here is not UTF-8, so it was read as Windows-1252. Save it as UTF-8, and open it with encoding="utf-8".',
    'windows-command': (command) => `The command ${command} exists only on Windows, so it was left out.`,
    msvcrt: () => 'The module msvcrt exists only on Windows. Each typed line was taken as one key.',
  },
  advise,
  declaresEncoding(data) {
    const name = encodingLine.exec(textOf(data.subarray(0, 1000)))?.[1];
    // Editors write a line that says UTF-8 whatever they save, so such a file is mended like any other.
    return name !== undefined && !/^utf[-_]?8/i.test(name);
  },
};
