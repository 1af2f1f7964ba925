/** Takes a student's name and ids out of what a marker is shown. */
import { diffArrays } from 'diff';
import { highlight } from '../../../core/report/highlight.js';
import { escapeRegExp } from '../../../core/support/text.js';
import { digest } from '../../../host/system/cache.js';
import type { Member } from '../../folder/facts.js';

export interface Hider {
  text(text: string): string;
  code(path: string, text: string): string;
}

const cover = '▒▒▒';
/** Shorter words, such as `max` and `12`, are far likelier to be code than a name. */
const shortestInCode = 4;
const word = /\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}[\p{Lu}\p{M}]*(?!\p{Ll})|[\p{Lo}\p{M}]+/gu;
const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const showsAll: Hider = { text: (text) => text, code: (_, text) => text };

/** `typed` is an edit of `shown`, which is `stored` with names covered. Each cover that is left gets its name back. */
export function uncovered(typed: string, shown: string, stored: string): string {
  const names = new RegExp(`^${shown.split(cover).map(escapeRegExp).join('(.+?)')}$`).exec(stored)?.slice(1) ?? [];
  const piecesOf = (text: string): string[] => text.split(new RegExp(`(${cover}|\\s+)`)).filter(Boolean);
  return diffArrays(piecesOf(shown), piecesOf(typed))
    .map(({ value, added, removed }) => {
      const pieces = value.map((piece) => (piece === cover && !added ? (names.shift() ?? cover) : piece));
      return removed ? '' : pieces.join('');
    })
    .join('');
}

/** The same on every copy of the folder, and in an order that says nothing of the ids'. */
export function aliasesOf(title: string, ids: string[]): Map<string, string> {
  const hashes = ids.map((id) => digest(title, id));
  let length = 5;
  while (new Set(hashes.map((hash) => hash.slice(0, length))).size < new Set(hashes).size) length++;
  return new Map(ids.map((id, index) => [id, `work-${hashes[index]?.slice(0, length)}`]));
}

function knownOf({ student, members = [] }: Member): { ids: string[]; words: string[] } {
  const students = [student, ...members];
  const enrolled = students.flatMap((one) => one.enrolled ?? []);
  const ids = [
    ...students.flatMap(({ id, email, aliases = [], ownIds = [] }) => [id, email ?? id, ...aliases, ...ownIds]),
    ...enrolled.flatMap((person) => person.ids.map(({ value }) => value)),
  ].flatMap((id) => [id, id.replace(/@.*/, '')]);
  const names = [
    ...students.flatMap(({ name, siteName }) => [name, siteName ?? name]),
    ...enrolled.map(({ name }) => name),
  ];
  const words = names.flatMap((name) => {
    const parts = (name.match(word) ?? []).map(plain);
    const [first = '', last = ''] = [parts[0], parts.at(-1)];
    return parts.length > 1 ? [...parts, first + last, last + first, first.slice(0, 1) + last] : parts;
  });
  return { ids: [...new Set(ids)], words: [...new Set(words)] };
}

/** Gives each member's `Hider`. A word of most names in the class, such as "student", names nobody. */
export function hidersFor(members: Member[]): (member: Member) => Hider {
  const counts = new Map<string, number>();
  for (const part of members.flatMap((member) => knownOf(member).words)) counts.set(part, (counts.get(part) ?? 0) + 1);
  return (member) => {
    const { ids, words } = knownOf(member);
    const own = words.filter((part) => (counts.get(part) ?? 0) <= Math.max(2, members.length / 2));
    const hiding = (shortest: number): ((text: string) => string) => {
      const patterns = ids
        .filter((id) => id.length >= shortest)
        .sort((a, b) => b.length - a.length)
        .map((id) =>
          id
            .split(/[-_. ]/)
            .map(escapeRegExp)
            .join('[-_. ]?'),
        );
      const id = new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns.join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'giu');
      const isName = (part: string): boolean => part.length >= shortest && own.includes(plain(part));
      return (text) => text.replace(id, cover).replace(word, (part) => (isName(part) ? cover : part));
    };
    const [inProse, inCode] = [hiding(2), hiding(shortestInCode)];
    return {
      text: inProse,
      code(path, text) {
        const lines = highlight(path, text).map((pieces) =>
          pieces.map((piece) => (/comment|string/.test(piece.class ?? '') ? inProse(piece.text) : piece.text)).join(''),
        );
        return inCode(lines.join('\n'));
      },
    };
  };
}
