/** What markers said, as a student reads it. Nothing here names a marker. */
import { unmarkedStep } from '../../core/grade/score.js';
import type { Location } from '../../core/model/location.js';
import type { CommentResult, MarkResult, StepResult } from '../../core/model/result.js';
import { codeMarkup } from '../../core/report/code-view.js';
import { Markup, markup } from '../../core/report/markup.js';
import { placeOf } from '../../core/report/options.js';
import { groupBy } from '../../core/support/lists.js';
import { byName, clip, inert, oneLine } from '../../core/support/text.js';
import { linesOf } from './lines.js';
import { commentHtml } from './markdown.js';
import { agreedMark } from './marks.js';
import type { CodeFile, MarkedStep } from './shapes.js';

const linesAbove = 2;

export function stepResultOf(step: MarkedStep): StepResult {
  const { score, points, marks } = step;
  if (score === null) return unmarkedStep(step);
  const comments = (agreedMark(step) ? marks : [])
    .flatMap((mark) => mark.comments)
    .map(
      ({ text, item, at, lost, code: source }): CommentResult => ({
        text,
        item,
        location: at && { ...at, source },
        formerLocation: lost && { ...lost, source },
      }),
    );
  const items = step.items.map(({ id, text, points: own }) => ({ id, text, points: own }));
  const once = [...new Map(comments.map((comment) => [JSON.stringify(comment), comment])).values()];
  return { ...unmarkedStep(step), score, maxScore: points, byHand: { points, mark: { items, comments: once } } };
}

const signed = (points: number): string => (points > 0 ? `+${points}` : String(points));

interface Spot {
  at: Location | undefined;
  heading: string;
  /** `item` is its text. */
  comments: { item: string | undefined; text: string }[];
  isFormer: boolean;
}

/** Comments on the whole come first, then those at lines in the order of the code, and last those on earlier work. */
function spotsOf({ items, comments }: MarkResult): Spot[] {
  const keyOf = ({ location, formerLocation }: CommentResult): string =>
    location ? `1 ${placeOf(location)}` : formerLocation ? `2 ${placeOf(formerLocation)}` : '0';
  const said = comments.filter(({ text, item }) => text || items.some(({ id }) => id === item));
  return [...groupBy(said, keyOf)]
    .sort(([a], [b]) => byName(a, b))
    .map(([, all]) => {
      const { location, formerLocation } = all[0] as CommentResult;
      const former =
        formerLocation &&
        `${placeOf(formerLocation)} of your earlier work. The comment could not follow this line, which has changed or gone.`;
      return {
        at: location ?? formerLocation,
        heading: location ? placeOf(location) : (former ?? ''),
        isFormer: former !== undefined,
        comments: all.map(({ text, item }) => ({ text, item: items.find(({ id }) => id === item)?.text })),
      };
    });
}

const withMarks = (steps: StepResult[]): { title: string; mark: MarkResult }[] =>
  steps.flatMap(({ id, title, score, maxScore, byHand }) =>
    byHand?.mark ? { title: `Step ${id}: ${title}, ${score} of ${maxScore}`, mark: byHand.mark } : [],
  );

export function marksText(steps: StepResult[]): string {
  const blocks = withMarks(steps).flatMap(({ title, mark }) => [
    [
      `${oneLine(title)} (marked by hand)`,
      ...mark.items.map(({ text, points }) => `  ${signed(points).padStart(5)}  ${oneLine(text)}`),
    ],
    ...spotsOf(mark).map(({ at, heading, comments }) => [
      ...(at ? [`  ${heading}`, `  | ${inert(clip(at.source?.trim() ?? '', 200))}`] : []),
      // The bar keeps a marker's lines from passing for the report's.
      ...comments.flatMap(({ item, text }) => [
        ...(item ? [`  > ${oneLine(item)}`] : []),
        ...(text
          ? inert(text)
              .split('\n')
              .map((line) => `  > ${line}`.trimEnd())
          : []),
      ]),
    ]),
  ]);
  return blocks.map((lines) => `\n${lines.join('\n')}\n`).join('');
}

function excerpt({ at, heading, isFormer }: Spot, files: CodeFile[]): Markup | undefined {
  if (!at) return undefined;
  const text = isFormer ? undefined : files.find(({ path }) => path === at.file)?.text;
  const code =
    text !== undefined && linesOf(text)[at.line - 1] === at.source
      ? codeMarkup(at.file, text, {
          label: `Your code at ${heading}`,
          marked: at.line,
          range: [Math.max(1, at.line - linesAbove), at.line],
        })
      : markup`<pre tabindex="0">${at.source}</pre>`;
  return markup`<figure><figcaption>${heading}</figcaption>${code}</figure>`;
}

export function marksMarkup(steps: StepResult[], files: CodeFile[]): Markup {
  const spot = (one: Spot): Markup =>
    markup`${excerpt(one, files)}${one.comments.map(({ item, text }) => markup`<div class="comment">${item && markup`<p><b>${item}</b></p>`}${new Markup(commentHtml(text))}</div>`)}`;
  const cards = withMarks(steps).map(
    ({ title, mark }) =>
      markup`<section class="card"><h3>${title}</h3>${mark.items.length > 0 && markup`<ul class="items">${mark.items.map(({ text, points }) => markup`<li><b class="${points < 0 ? 'bad' : 'good'}">${signed(points)}</b> <span>${text}</span></li>`)}</ul>`}${spotsOf(mark).map(spot)}</section>`,
  );
  return markup`${cards.length > 0 && markup`<h2>Marked by hand</h2>${cards}`}`;
}
