/** Marks and work, as the page is sent them. All that could name a student goes through the `Sight`. */
import { problemsOf } from '../../../core/report/problems.js';
import { byName, inert } from '../../../core/support/text.js';
import type { Standing } from '../../decisions/standing.js';
import { inWords } from '../../folder/worded.js';
import { disputeInWords } from '../../marking/items.js';
import { commentHtml } from '../../marking/markdown.js';
import type { Marking } from '../../marking/marking.js';
import type { MarkedStep, PlacedComment, ShownMark } from '../../marking/shapes.js';
import type { Spot } from '../shapes.js';
import type { Hider } from './hiding.js';
import type {
  At,
  CommentView,
  Flag,
  MarkersView,
  MarkingView,
  MarkView,
  StepLine,
  WorkLine,
  WorkView,
} from './shapes.js';
import type { Sight } from './sight.js';

type Files = { path: string }[];

const mostPhrases = 500;

/** Of two marks, the page shows the marker's own in the rubric. */
export const leadingMark = ({ marks }: MarkedStep, marker: string): ShownMark | undefined =>
  marks.findLast(({ by }) => by === marker) ?? marks.at(-1);

function stepLine(step: MarkedStep, marker: string): StepLine {
  const { marks, score } = step;
  const mark = leadingMark(step, marker);
  const flags: (Flag | false)[] = [
    marks.length > 1 && 'two marks',
    step.items.some(({ disputes }) => disputes) && 'disputed item',
    marks.some(({ isOfOtherWork }) => isOfOtherWork) && 'new work',
    marks.some(({ comments }) => comments.some(({ lost }) => lost)) && 'lost comment',
  ];
  return {
    mark: mark ? { id: mark.id, by: mark.by, items: mark.items } : null,
    isDisputed: marks.length > 0 && score === null,
    flags: flags.filter((flag) => flag !== false),
  };
}

/** The comments that name the student whom they are for, and so are not there to be used again while names are hidden. */
function personalComments(marking: Marking, sight: Sight): Set<string> {
  if (!sight.hidesNames) return new Set();
  const personal = marking.students().flatMap(({ id, steps }) => {
    const texts = steps.flatMap(({ marks }) =>
      marks.flatMap(({ comments }) => comments.flatMap(({ text }) => text || [])),
    );
    return texts.filter((text) => sight.names(id, text));
  });
  return new Set(personal);
}

export function markingView(marking: Marking, sight: Sight): Omit<MarkingView, 'revision'> {
  const { marker, hidesNames } = sight;
  const rubrics = marking.rubrics();
  const works = marking.students().map(
    ({ id, name, marker: share, steps }): WorkLine => ({
      id: sight.shown(id),
      name: hidesNames ? '' : inert(name),
      alias: sight.alias(id),
      share,
      steps: steps.map((step) => stepLine(step, marker)),
    }),
  );
  const personal = personalComments(marking, sight);
  const used = rubrics.flatMap(({ id }) => marking.usedComments(id)).sort((a, b) => b.count - a.count);
  return {
    marker,
    hidesNames,
    steps: rubrics.map(({ items, ...step }) => ({
      ...step,
      items: items.map((item) => ({
        id: item.id,
        text: item.text,
        points: item.points,
        isAdded: item.addedBy !== undefined,
        dispute: item.disputes && disputeInWords(item),
      })),
    })),
    works: hidesNames ? works.sort((a, b) => byName(a.id, b.id)) : works,
    phrases: [...new Set(used.flatMap(({ text }) => (text && !personal.has(text) ? text : [])))].slice(0, mostPhrases),
  };
}

function atOf(spot: Spot | undefined, files: Files): At | undefined {
  const file = files.findIndex(({ path }) => path === spot?.file);
  return spot && file >= 0 ? { file, line: spot.line } : undefined;
}

export function commentView(
  { text, item, at, lost, code = '' }: PlacedComment,
  files: Files,
  hider: Hider,
): CommentView {
  const shown = hider.text(text);
  return {
    text: shown,
    item,
    at: atOf(at, files),
    html: commentHtml(shown),
    lostFrom: lost && inert(hider.text(code.trim())),
  };
}

export function workView(marking: Marking, sight: Sight, id: string): Omit<WorkView, 'revision'> {
  const { work, standing, files, steps } = marking.work(id);
  const hider = sight.hider(id);
  // One key copies an offer's comments to this student's page, where nobody else may be named.
  const impersonal = (comments: PlacedComment[], [other = '']: string[]): PlacedComment[] =>
    comments.filter(({ text }) => !sight.names(other, text));
  const shown = (comments: PlacedComment[]): CommentView[] =>
    comments.map((comment) => commentView(comment, files, hider));
  const markView = ({ id: own, by, items, comments }: ShownMark): MarkView => ({
    id: own,
    by,
    items,
    comments: shown(comments),
  });
  return {
    id: sight.shown(id),
    work,
    files: files.map(({ path, text, starterLines }) => ({
      path: hider.text(path),
      text: inert(hider.code(path, text)),
      starterLines,
    })),
    automatic: automaticOf(standing, files, hider),
    steps: steps.map((step) => {
      const mark = leadingMark(step, sight.marker);
      return {
        mark: mark ? markView(mark) : null,
        isOfOtherWork: step.marks.some(({ isOfOtherWork }) => isOfOtherWork),
        rivals: step.marks.filter((other) => other !== mark).map(markView),
        suggestions: step.suggestions.map(({ item, places }) => ({
          item,
          places: places.flatMap((spot) => atOf(spot, files) ?? []),
        })),
        offers: step.offers.map(({ name, at, from, by, items, comments }) => ({
          name: name && inert(hider.text(name)),
          at: atOf(at, files),
          students: from.map(sight.shown),
          mark: { by: by.join(', '), items, comments: shown(impersonal(comments, from)) },
        })),
      };
    }),
  };
}

function automaticOf({ result }: Standing, files: Files, hider: Hider): WorkView['automatic'] {
  if (!result || result.score === null) return { score: null, maxScore: 0, problems: [] };
  const { costly, advice } = problemsOf(inWords(result));
  const problems = [...costly, ...advice].map(({ step, item }) => ({
    step: step.id,
    text: inert(hider.text(item.message ?? item.name)),
    at: atOf(item.location, files),
  }));
  return { score: result.score, maxScore: result.maxScore, problems };
}

export function markersView(marking: Marking, sight: Sight): MarkersView {
  const rubrics = marking.rubrics();
  return {
    shares: marking.shares(),
    markers: marking.progress().markers.map(({ name, share, left, steps }) => ({
      ...{ name, share, left },
      steps: rubrics.map(({ id, items }) => {
        const { marked = 0, mean = null, uses = [] } = steps.find((step) => step.id === id) ?? {};
        return { count: marked, mean, uses: items.map((item) => uses.find((use) => use.item === item.id)?.count ?? 0) };
      }),
    })),
    unequal: marking.unequal().map(({ step, name, sides }) => ({
      step,
      name:
        name && inert(sides.flatMap(({ students }) => students).reduce((text, id) => sight.hider(id).text(text), name)),
      sides: sides
        .toSorted((a, b) => b.items.length - a.items.length)
        .map(({ students, by, items }) => ({ students: students.map(sight.shown).sort(byName), by, items })),
    })),
  };
}
