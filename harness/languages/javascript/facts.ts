import { dirname, join } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import type { Language } from '../../core/model/language.js';
import { advise, notes } from './advice.js';
import { constructs } from './constructs.js';
import { mishaps } from './mishaps.js';
import { manifestOf } from './source/resolve.js';
import { stub } from './stub.js';
import { syntax } from './syntax.js';

/** The files that each package.json names as `bin` or as `main`. */
function entriesOf(files: FileEntry[]): string[] {
  const manifests = files.filter(({ path }) => /(^|\/)package\.json$/.test(path) && !path.includes('node_modules/'));
  return manifests.flatMap((file) => {
    const existing = (names: unknown[]): string[] =>
      names
        .flatMap((name) => (typeof name === 'string' ? [join(dirname(file.path), name)] : []))
        .flatMap((named) => [named, `${named}.js`].filter((path) => files.some((other) => other.path === path)));
    const { bin, main } = manifestOf(file);
    // Beside a command, `main` is the library that it uses.
    const commands = existing(typeof bin === 'string' ? [bin] : Object.values(bin ?? {}));
    return [...new Set(commands.length > 0 ? commands : existing([main]))];
  });
}

export const javascript: Language = {
  title: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  abilities: ['calls', 'code', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests', 'trace'],
  numberKinds: 1,
  words: { null: 'null', true: 'true', false: 'false', undefined: 'undefined', nan: 'NaN', inf: 'Infinity' },
  grammar: 'javascript',
  syntax,
  constructs,
  mishaps,
  suites: {
    isSetting: (path) => /(^|\/)(package\.json$|__mocks__(\/|$))/.test(path) && !path.includes('node_modules/'),
    inPage: [],
  },
  stub,
  emptyStatement: ';',
  editTrials: {
    tries: 4,
    cpuMs: 100,
    by: 'build',
    manyBy: { head: '', runs: (edit) => `globalThis.process.env.STEPGRADE_EDIT === '${edit}'` },
  },
  run: 'refused',
  systemPackages: [],
  keepsNodeModules: true,
  notes,
  advise,
  entriesOf,
};
