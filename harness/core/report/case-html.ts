import type { Location } from '../model/location.js';
import type { CaseResult, Evidence, Remark } from '../model/result.js';
import { plural } from '../support/text.js';
import { differenceRows, legendOf, type Row } from './difference.js';
import { type Markup, markup } from './markup.js';
import { messageFor, placeOf, unlistedLocation } from './options.js';
import { traceMarkup } from './trace-html.js';

const recentTurns = 1;

const placeMarkup = (at: Location): Markup =>
  markup`<span class="place"><b>${placeOf(at)}</b> <code>${at.source}</code></span>`;
export const remarkMarkup = ({ message, location }: Remark): Markup =>
  markup`<li>${message} ${location && placeMarkup(location)}</li>`;

export function caseMarkup(item: CaseResult): Markup {
  const { evidence = {}, hint, waitsOn } = item;
  const others = item.findings?.slice(1) ?? [];
  const line = unlistedLocation(item);
  const fact = (label: string, text: string | undefined): Markup | false =>
    Boolean(text) && markup`<dt>${label}</dt><dd>${text}</dd>`;
  return markup`<p class="message">${messageFor(item)}</p>
${line && markup`<p>${placeMarkup(line)}</p>`}${evidence.places && markup`<ul>${evidence.places.map(remarkMarkup)}</ul>`}
<dl>${[
    fact('Hint', hint),
    fact('Run', evidence.action?.join('\n')),
    fact('Given', evidence.given?.join('\n')),
    fact('Replaced', waitsOn && `${waitsOn.join(', ')}, by a correct version`),
    fact('Stderr', evidence.stderr),
  ]}</dl>
${screens(evidence)}${others.length > 0 && markup`<p>Also in this case:</p><ul>${others.map(remarkMarkup)}</ul>`}${item.trace && traceMarkup(item.trace)}`;
}

function screens({ dialogue = [], subject, file, expected, actual }: Evidence): Markup {
  const talk = (turns: typeof dialogue): Markup[] =>
    turns.map(({ printed, typed }) => markup`${printed}${typed !== undefined && markup`<kbd>${typed || ' '}</kbd>\n`}`);
  const screen = (title: string, content: Markup[]): Markup =>
    markup`<figure><figcaption>${title}</figcaption><pre tabindex="0"><samp>${content}</samp></pre></figure>`;
  const recent = subject === 'output' ? dialogue.slice(-recentTurns) : [];
  const earlier = dialogue.slice(0, dialogue.length - recent.length);
  const opening =
    earlier.length > 0 &&
    markup`<details ${subject !== 'output' && earlier.length < 4 && 'open'}><summary>The dialogue ${recent.length > 0 && 'before this '}(${plural(earlier.length, 'turn')})</summary>${screen('Typed lines are boxed', talk(earlier))}</details>`;
  if (expected === undefined || actual === undefined) {
    return markup`${opening}${actual !== undefined && screen('Yours', talk([...recent, { printed: actual }]))}`;
  }
  const rows = differenceRows(expected, actual);
  const line = ({ side, pieces }: Row): Markup =>
    markup`<span class="${side}">${pieces.map(({ text, marked }) => (marked ? markup`<mark>${text}</mark>` : text))}\n</span>`;
  const column = (title: string, other: Row['side']): Markup =>
    screen(title, [...talk(recent), ...rows.filter(({ side }) => side !== other).map(line)]);
  return markup`${opening}<div class="pair">${column(file ? `Expected in ${file}` : 'Expected', 'actual')}${column(file ? `In your ${file}` : 'Yours', 'expected')}</div>
<p class="legend">≠ a line that differs   ${legendOf(rows)}</p>`;
}
