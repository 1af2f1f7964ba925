/** Highlighted code, for every page. Its look is in assets/code.css. */
import { highlight, type Piece } from './highlight.js';
import { type Markup, markup } from './markup.js';

export interface CodeOptions {
  /** What the code is, for those who cannot see it. */
  label: string;
  marked?: number;
  /** The first and the last line to show. */
  range?: [number, number];
}

export function codeMarkup(path: string, text: string, { label, marked, range }: CodeOptions): Markup {
  const [first = 1, last] = range ?? [];
  const piece = (part: Piece): Markup | string =>
    part.class ? markup`<span class="${part.class}">${part.text}</span>` : part.text;
  const rows = highlight(path, text)
    .slice(first - 1, last)
    .map(
      (pieces, index) =>
        markup`<li data-line="${first + index}"${first + index === marked && markup` aria-current="true"`}>${pieces.map(piece)}`,
    );
  return markup`<ol class="code-view" start="${first}" tabindex="0" aria-label="${label}">${rows}</ol>`;
}
