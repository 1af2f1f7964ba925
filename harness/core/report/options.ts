import { sum } from '../grade/score.js';
import type { Location } from '../model/location.js';
import type { CaseResult, Result, StepResult } from '../model/result.js';
import { listOf, oneLine, plural, typedWord } from '../support/text.js';
import { hasOnlySlips, isLost, type Problem } from './problems.js';

export interface RenderOptions {
  /** Colour the text format for a terminal. */
  colour?: boolean;
  /** Show every cause of failure, with its whole dialogue. */
  verbose?: boolean;
  /** Show the details of hidden cases. */
  showHidden?: boolean;
  /** The reader has a copy of the assignment that lacks its hidden cases, so cannot run them. */
  lacksHidden?: boolean;
  /** The command that made the result, to which `--step` and `--case` can be added. */
  command?: string;
  /** Where the submission lies in its repository, for annotations. */
  folder?: string;
}

const hiddenMessage = 'This case is hidden, so its details are not shown.';
export const messageFor = (item: CaseResult): string => item.message ?? hiddenMessage;
export const placeOf = ({ file, line, cell }: Location): string =>
  cell ? `code cell ${cell.number}, line ${cell.line}` : `${oneLine(file)}:${line}`;

/** A hidden case that is not shown has no message. */
export const canRerun = ({ item }: Problem, { lacksHidden }: RenderOptions): boolean =>
  item.message !== undefined && !(item.hidden && lacksHidden);

export function rerunCommand(result: Result, { step, item }: Problem, { command }: RenderOptions): string {
  const name = typedWord(item.name, true);
  return `${command ?? `stepgrade check ${typedWord(result.assignment)}`} --step ${step.id} --case ${name}`;
}

/** `trace` takes what `check` does. A student's bundle has no word for `check`. */
export const traceCommand = (result: Result, problem: Problem, options: RenderOptions): string =>
  rerunCommand(result, problem, options).replace(/(?<=stepgrade) check|(?<=check\.mjs)/, ' trace');

export function waitsOn({ cases }: StepResult): string {
  const names = new Set(cases.flatMap((item) => (item.status === 'carried' ? (item.waitsOn ?? []) : [])));
  return names.size > 0 ? `waits on ${listOf([...names])}` : '';
}

export const failedIn = ({ cases }: StepResult): string =>
  `${cases.filter(isLost).length} of ${plural(cases.length, 'case')} failed`;

export const isUnmarked = ({ byHand }: StepResult): boolean => byHand !== undefined && !byHand.mark;

/** For formats that know only tests: a step that is marked by hand is one that is skipped. */
export const testsOf = (step: StepResult): CaseResult[] =>
  step.byHand ? [{ name: step.title, status: 'skipped', message: unmarkedNote({ steps: [step] }) }] : step.cases;

export const pointsOf = (step: StepResult): string =>
  isUnmarked(step) ? `–/${step.byHand?.points}` : `${step.score}/${step.maxScore}`;

/** What a score leaves out, if anything. */
export function unmarkedNote({ steps }: Pick<Result, 'steps'>): string {
  const unmarked = steps.filter(isUnmarked);
  if (unmarked.length === 0) return '';
  const ids = listOf(unmarked.map(({ id }) => id));
  const points = plural(sum(unmarked.map(({ byHand }) => byHand?.points ?? 0)), 'more point');
  return `${unmarked.length > 1 ? `Steps ${ids} are` : `Step ${ids} is`} marked by hand, for up to ${points}.`;
}

/** Why a step has points that its cases alone would not give it. */
export function remarkOn(step: StepResult): string {
  const { cases, score, maxScore, byHand } = step;
  if (byHand) return 'marked by hand';
  const lost = cases.filter(isLost);
  const carried = waitsOn(step) && `${score < maxScore ? 'some ' : ''}points given; ${waitsOn(step)}`;
  const isCredited = lost.length > 0 && lost.every((item) => hasOnlySlips(item) && item.credit);
  const slips =
    !isCredited || maxScore === 0
      ? ''
      : score < maxScore
        ? 'only the wording is off'
        : 'repeats an earlier slip, which costs nothing more';
  const isForfeit = maxScore > 0 && cases.some((item) => item.status === 'passed' && item.credit === 0);
  return [carried, slips, isForfeit && 'every case must pass for these points'].filter(Boolean).join('; ');
}

/** A case's line, unless it is among the places that its evidence lists. */
export const unlistedLocation = ({ location, evidence }: CaseResult): Location | undefined =>
  evidence?.places?.some((place) => location && place.location && placeOf(place.location) === placeOf(location))
    ? undefined
    : location;
