import type { Language } from '../../core/model/language.js';
import { styles } from './style.js';
export const python: Language = {
  title: 'Python',
  extensions: ['.py'],
  abilities: ['calls', 'keywords', 'raises', 'standIns', 'closesFiles', 'draws', 'clock', 'tests'],
  numberKinds: 2,
  words: { null: 'None', true: 'True', false: 'False' },
  grammar: 'python',
  emptyStatement: 'pass',
  run: 'refused',
  systemPackages: ['python3'],
  indentationCounts: true,
  styles,
  notes: {
    unguarded: () =>
      'This line starts the program whenever the file is imported. Put it under: if __name__ == "__main__":',
  },
};
