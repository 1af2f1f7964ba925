import type { SyntaxNode } from '../../core/rules/syntax.js';

/** `text` takes the place of what lies from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function spanOf(node: SyntaxNode): Omit<Edit, 'text'> {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}

/** Edits at one place keep their order. */
export function edited(source: string, edits: Edit[]): string {
  let done = 0;
  const pieces = edits
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, text }) => {
      const kept = source.slice(done, start);
      done = end;
      return kept + text;
    });
  return pieces.join('') + source.slice(done);
}

/** Every later line keeps its number. */
export const replacing = (node: SyntaxNode, text: string): Edit => ({
  ...spanOf(node),
  text: text + node.text().replace(/[^\n]/g, ''),
});
