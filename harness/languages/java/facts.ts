import type { Language } from '../../core/model/language.js';

const withoutComments = (source: string): string =>
  source.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, ' ');

export const java: Language = {
  title: 'Java',
  extensions: ['.java'],
  abilities: ['calls', 'raises', 'draws', 'clock', 'tests'],
  numberKinds: 2,
  words: { null: 'null', true: 'true', false: 'false' },
  grammar: 'java',
  emptyStatement: ';',
  run: 'refused',
  systemPackages: ['default-jdk-headless'],
  layout: {
    isEntry: (source) => /\bvoid\s+main\s*\(/.test(withoutComments(source)),
    nameOf(source) {
      const [, access, name] =
        /\b(public\s+)?(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+([\p{L}\d_$]+)/u.exec(
          withoutComments(source),
        ) ?? [];
      return access && `${name}.java`;
    },
  },
};
