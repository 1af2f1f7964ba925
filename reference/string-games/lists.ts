import type { Io } from '../seam.js';

/** The five word files, by path, from the text of a dictionary. */
export function buildLists(dictionary: string): Record<string, string> {
  const words = [...new Set(dictionary.toLowerCase().split(/\s+/))].filter((word) => /^[a-z]+$/.test(word)).sort();
  const sized = (least: number, most: number): string[] =>
    words.filter(({ length }) => length >= least && length <= most);
  const lines = (items: (string | number)[]): string => items.map((item) => `${item}\n`).join('');
  const byLength = (items: string[]): string => lines(items.sort((a, b) => a.length - b.length));
  const counted = (items: string[]): string => lines([items.length, ...items]);
  return {
    'words/easy.txt': byLength(sized(4, 5)),
    'words/medium.txt': byLength(sized(6, 9)),
    'words/hard.txt': byLength(sized(10, 11)),
    'words/5_letter.txt': counted(sized(5, 5)),
    'words/scrabble.txt': counted(sized(4, 9)),
  };
}

/** The words of a list, without its count line. */
export function readList(io: Io, name: string): string[] {
  const words = io.readFile(`words/${name}.txt`).match(/[a-z]+/g);
  if (!words) throw new Error(`The dictionary has no words for the list "${name}".`);
  return words;
}

export const drawFrom = (io: Io, words: string[]): string => words[io.draw(words.length)] as string;

export function contains(sorted: string[], word: string): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < word) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === word;
}
