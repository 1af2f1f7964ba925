import type { Language } from '../../core/model/language.js';
import { advise, notes } from './advice.js';
import { constructs } from './constructs.js';
import { mishaps } from './mishaps.js';
import { stub } from './stub.js';
import { syntax } from './syntax.js';

/** Whether a file lies where Maven and Gradle keep tests. */
export const isTest = (path: string): boolean => /(^|\/)(src\/test|test\/java)\//.test(path);

export const java: Language = {
  title: 'Java',
  extensions: ['.java'],
  abilities: ['calls', 'code', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests', 'trace'],
  numberKinds: 2,
  words: { null: 'null', true: 'true', false: 'false', nan: 'NaN', inf: 'Infinity' },
  endOfInput: /^NoSuchElementException: No line found/,
  grammar: 'java',
  syntax,
  constructs,
  mishaps,
  suites: {
    isSetting: (path) => /(^|\/)(junit-platform\.properties$|META-INF\/services\/)/.test(path),
    runsUnasked: (name, marks) =>
      /^(setUp|tearDown)$/.test(name) || marks.some((mark) => !mark.includes('SuppressWarnings')),
    inPage: [],
  },
  stub,
  emptyStatement: ';',
  editTrials: {
    tries: 6,
    cpuMs: 500,
    by: { head: '', runs: (edit) => `"${edit}".equals(java.lang.System.getenv("STEPGRADE_EDIT"))` },
  },
  run: 'refused',
  systemPackages: ['default-jdk-headless', 'junit5'],
  layout: {
    manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts', 'build.xml', '.classpath'],
    sourceFolder: 'src/main/java',
    isTest,
  },
  advise,
  notes,
};
