/** Finds where a free turn nearly shows what it must. */

import { find, normalise } from '../../compare/text.js';
import type { Ignore, Matcher } from '../../model/assignment.js';
import { fold, isRun, type Token, tokensOf, wordsOf } from './tokens.js';

const most = { text: 20_000, literal: 400, literals: 12 };

export interface NearMiss {
  /** The text, with the near miss put right. */
  mended: string;
  /** Too little was asked for to be sure that this is the place: a single word spelt otherwise, or the end of a longer sentence. */
  doubtful: boolean;
}

export function nearMiss(matcher: Matcher, text: string, ignore: Ignore[]): NearMiss | undefined {
  if (text.length > most.text || (typeof matcher !== 'string' && 'near' in matcher)) return undefined;
  const literals = (
    typeof matcher === 'string' ? [normalise(matcher, ignore, false, false)] : literalsOf(matcher.pattern)
  )
    .filter(({ length }) => length <= most.literal)
    .slice(0, most.literals);
  const alone = literals.length > 1 ? literals.map((literal) => [literal]) : [];
  for (const wide of [false, true]) {
    for (const chosen of [...alone, literals]) {
      const miss = chosen.reduce((sofar, literal) => mend(sofar, literal, wide), { mended: text, doubtful: false });
      if (miss.mended !== text && find(matcher, miss.mended, ignore)) return miss;
    }
  }
  return undefined;
}

/** The stretches of plain text in a pattern. A wrong guess does no harm, since the pattern itself must accept the result. */
function literalsOf(pattern: string): string[] {
  const part = /\\[^a-zA-Z\d]|\\[nt]|\\.|\[(?:\\.|[^\]])*\]|\{[\d,]+\}|\(\?<?[:=!]|[\s\S]/g;
  const parts = pattern.match(part) ?? [];
  const chars = parts.map((text, index) => {
    if (/^[*+?{]/.test(parts[index + 1] ?? '')) return '\0';
    if (/^\\([^a-zA-Z\d]|[nt])$/.test(text)) return { '\\n': '\n', '\\t': '\t' }[text] ?? text.charAt(1);
    return text.length > 1 || '^$.*+?()|'.includes(text) ? '\0' : text;
  });
  return chars
    .join('')
    .split('\0')
    .filter((literal) => tokensOf(literal).length > 0);
}

/** The characters that say something, each with the token that it is part of. A rule counts as three. */
function lettersOf(text: string): { letter: string; token: Token }[] {
  return tokensOf(text).flatMap((token) =>
    [...fold(isRun(token.text) && !token.text.startsWith('_') ? token.text.slice(0, 3) : token.text)].map((letter) => ({
      letter,
      token,
    })),
  );
}

/** Puts `literal` in the place of the stretch that is most like it. With `wide`, the gaps on both sides go too. */
function mend({ mended: text, doubtful }: NearMiss, literal: string, wide: boolean): NearMiss {
  const [wanted, got] = [lettersOf(literal), lettersOf(text)];
  const best = closestStretch(
    wanted.map(({ letter }) => letter),
    got.map(({ letter }) => letter),
  );
  const [first, last] = [got[best.start]?.token, got[best.end - 1]?.token];
  if (!first || !last || best.edits > wanted.length / 4) return { mended: text, doubtful };
  const [opening, closing] = [literal.slice(0, wanted[0]?.token.start), literal.slice(wanted.at(-1)?.token.end)];
  const before = text.slice(got.findLast(({ token }) => token.end <= first.start)?.token.end ?? 0, first.start);
  const after = text.slice(last.end, got.find(({ token }) => token.start >= last.end)?.token.start);
  const start =
    first.start - (wide || opening ? before.split('\n').slice(-opening.split('\n').length).join('\n').length : 0);
  const reach = after.split('\n').slice(0, closing.split('\n').length).join('\n');
  // Space that the literal does not ask for, after its last mark, is the program's own to keep.
  const end = last.end + (wide || /\s$/.test(closing) ? reach.length : closing ? reach.trimEnd().length : 0);
  const replaced = text.slice(first.start, last.end);
  const isAnotherWord = wordsOf(literal).length < 2 && fold(replaced) !== fold(literal.trim()) && best.edits > 0;
  // A capital begins a sentence. A word ahead of it may turn its sense round, unless a number settles that.
  const goesOn = /\p{L} +$/u.test(text.slice(Math.max(0, first.start - 12), first.start));
  const mayBeNegated = goesOn && /^\p{Lu}\P{N}*$/u.test(literal) && replaced[0] !== literal[0];
  return {
    mended: text.slice(0, start) + literal + text.slice(end),
    doubtful: doubtful || isAnotherWord || mayBeNegated,
  };
}

/** The stretch of `text` with the fewest edits from `wanted`, by Sellers's method. */
function closestStretch(wanted: string[], text: string[]): { start: number; end: number; edits: number } {
  let best = { start: 0, end: 0, edits: Number.POSITIVE_INFINITY };
  const edits = Array.from({ length: wanted.length + 1 }, (_, row) => row);
  const starts = edits.map(() => 0);
  for (const [column, letter] of text.entries()) {
    let [diagonal, diagonalStart] = [0, column];
    starts[0] = column + 1;
    for (let row = 1; row <= wanted.length; row++) {
      const [left = 0, leftStart = 0, above = 0] = [edits[row], starts[row], edits[row - 1]];
      const changed = diagonal + Number(wanted[row - 1] !== letter);
      const least = Math.min(changed, left + 1, above + 1);
      edits[row] = least;
      starts[row] = least === changed ? diagonalStart : least === left + 1 ? leftStart : (starts[row - 1] ?? 0);
      [diagonal, diagonalStart] = [left, leftStart];
    }
    const [total = 0, start = 0] = [edits.at(-1), starts.at(-1)];
    if (total < best.edits || (total === best.edits && start === best.start && best.end - start < wanted.length))
      best = { start, end: column + 1, edits: total };
  }
  return best;
}
