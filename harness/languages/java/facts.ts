import type { Language } from '../../core/model/language.js';
import { advise } from './advice.js';
import { syntax } from './syntax.js';

/** Whether a file lies where Maven and Gradle keep tests. */
export const isTest = (path: string): boolean => /(^|\/)(src\/test|test\/java)\//.test(path);

export const java: Language = {
  title: 'Java',
  extensions: ['.java'],
  abilities: ['calls', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests'],
  numberKinds: 2,
  words: { null: 'null', true: 'true', false: 'false' },
  grammar: 'java',
  syntax,
  emptyStatement: ';',
  run: 'refused',
  systemPackages: ['default-jdk-headless', 'junit5'],
  layout: {
    manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts', 'build.xml', '.classpath'],
    sourceFolder: 'src/main/java',
    isTest,
  },
  advise,
  notes: {
    'left-out': (file) => `${file} does not compile. The program does not use it, so it was left out.`,
    'windows-name': (name) =>
      `The file name "${name}" works only on Windows. Write it with / and with the same capital and small letters as the file has.`,
    constant: (name) => `A case could not give ${name} another value, because it is final. Remove the word final.`,
  },
};
