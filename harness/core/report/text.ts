import type { Remark, Result, StepResult } from '../model/result.js';
import { groupBy } from '../support/lists.js';
import { clip, listOf, oneLine, plural } from '../support/text.js';
import { caseLines, type Paint, painter, wrap } from './case-text.js';
import {
  canRerun,
  failedIn,
  messageFor,
  placeOf,
  pointsOf,
  type RenderOptions,
  remarkOn,
  rerunCommand,
  traceCommand,
  unmarkedNote,
} from './options.js';
import { isLost, type Problem, problemsOf } from './problems.js';
import { hasError } from './redact.js';

const mostListed = 3;

export function renderText(result: Result, options: RenderOptions): string {
  const paint = painter(options);
  const { costly, advice } = problemsOf(result);
  const [first] = costly;
  const detailed = options.verbose ? [...costly, ...advice] : costly.slice(0, 1);
  const score = hasError(result)
    ? 'no grade, because stepgrade itself went wrong'
    : `${result.score} of ${result.maxScore}`;
  const asRemark = ({ step, item, count }: Problem): Remark => {
    const others =
      Math.max(count, item.evidence?.places?.length && step.maxScore === 0 ? item.evidence.places.length : 1) - 1;
    return { message: `${messageFor(item)}${others ? ` (and ${others} more)` : ''}`, location: item.location };
  };
  const also = (options.verbose ? [] : worthListing(costly)).map(
    ({ steps, item, count }) => `Step ${steps.join(', ')}: ${item.cause ?? 'a hidden case'} (${plural(count, 'case')})`,
  );
  const remarks = [...result.notes, ...(options.verbose ? [] : advice.map(asRemark))];
  // While points are being lost, advice would only push the failure off the screen.
  const shownRemarks = first && !options.verbose ? result.notes : remarks;
  const blocks = [
    [
      paint('bold', `${oneLine(result.title)}: ${score}`),
      ...wrap(unmarkedNote(result)).filter(Boolean),
      ...result.repairs.slice(0, options.verbose ? undefined : mostListed).map((text) => paint('dim', oneLine(text))),
      ...stepLines(result, Boolean(first) && !options.verbose, paint),
    ],
    listed('From your instructor', (result.decisions ?? []).map(oneLine), Number.POSITIVE_INFINITY),
    ...detailed.map((problem) => [headline(problem, paint), ...caseLines(problem.item, options)]),
    listed('Also failing', also.map(oneLine), also.length, options.verbose ? 0 : costly.length - 1),
    listed(
      'Advice, which costs no points',
      shownRemarks.map(({ message, location }) => oneLine(`${location ? `${placeOf(location)}: ` : ''}${message}`)),
      10,
    ),
    first?.item.trace && canRerun(first, options)
      ? ['To see it line by line:', `  ${oneLine(traceCommand(result, first, options))}`]
      : [],
    first && canRerun(first, options) && !hasError(result)
      ? [
          ...wrap(`Fix next: ${oneLine(nextThing(first))}. To run just that case:`),
          `  ${oneLine(rerunCommand(result, first, options))}`,
        ]
      : [],
  ];
  const report = blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');
  return `${withoutCommands(report)}\n`;
}

/** A CI service obeys these marks in whatever a job prints. */
const withoutCommands = (text: string): string =>
  text.replace(/^(\s*)::/gm, '$1\\x3a:').replace(/##(?=(vso)?\[)/g, '#\\x23');

/** The first few problems after the one that is shown, and then one for each step that has none yet. */
const worthListing = (problems: Problem[]): Problem[] =>
  problems.filter(
    ({ steps }, index) =>
      index > 0 &&
      (index <= mostListed ||
        steps.some((id) => !problems.slice(0, index).some((earlier) => earlier.steps.includes(id)))),
  );

function nextThing({ step, item }: Problem): string {
  if (item.location) return `Step ${step.id}, at ${placeOf(item.location)}`;
  const cause = item.cause ?? item.name;
  // A cause with its values left out does not read as a sentence.
  return cause.includes('…') ? `Step ${step.id}` : `Step ${step.id}, ${clip(cause, 60)}`;
}

function headline({ step, item, count, steps }: Problem, paint: Paint): string {
  return (
    paint('red', `✗ Step ${step.id}: ${oneLine(item.name)}`) +
    (count > 1
      ? paint('dim', ` (1 of ${count} cases with this cause${steps.length > 1 ? `, in ${listOf(steps)}` : ''})`)
      : '')
  );
}

function listed(title: string, lines: string[], most: number, total = lines.length): string[] {
  const rest = total > most ? [`  and ${total - most} more; --verbose shows all`] : [];
  return lines.length > 0
    ? [
        `${title}:`,
        ...lines
          .slice(0, most)
          .flatMap((line) => wrap(line, '    ').map((part, index) => (index ? part : `  ${part}`))),
        ...rest,
      ]
    : [];
}

/** A line for each step or, to leave room for a failure, a few steps to a line. */
function stepLines({ steps }: Result, compact: boolean, paint: Paint): string[] {
  const lost = (step: StepResult): number => step.cases.filter(isLost).length;
  const skipped = (step: StepResult): number => step.cases.filter(({ status }) => status === 'skipped').length;
  const mark = (step: StepResult): string =>
    lost(step)
      ? step.score < step.maxScore
        ? paint('red', '✗')
        : paint('yellow', '!')
      : skipped(step) === step.cases.length
        ? '-'
        : paint('green', '✓');
  if (compact && steps.length > 4) {
    const cells = steps.map((step) => `${step.id} ${pointsOf(step)}`);
    const size = Math.max(...cells.map((cell) => cell.length));
    const perLine = Math.max(1, Math.floor(78 / (size + 4)));
    const lines = steps
      .map((step, index) => `${index % perLine ? '' : '\n'}  ${mark(step)} ${cells[index]?.padEnd(size)}`)
      .join('')
      .split('\n')
      .slice(1);
    const waiting = [
      ...groupBy(
        steps.filter((step) => !step.byHand && remarkOn(step)),
        remarkOn,
      ),
    ].flatMap(([text, alike]) =>
      wrap(`Step ${alike.map(({ id }) => id).join(', ')}: ${text}.`, '  ').map((line, index) =>
        paint('yellow', index ? line : `  ${line}`),
      ),
    );
    return [...lines.map((line) => line.trimEnd()), ...waiting];
  }
  const widest = (texts: string[]): number => Math.max(...texts.map((text) => text.length));
  const [ids, titles, scores] = [
    widest(steps.map(({ id }) => id)),
    widest(steps.map(({ title }) => title)),
    widest(steps.map(pointsOf)),
  ];
  return steps.map((step) => {
    const notes = [lost(step) ? failedIn(step) : '', skipped(step) ? `${skipped(step)} skipped` : '', remarkOn(step)];
    return `  ${mark(step)} ${step.id.padEnd(ids)}  ${oneLine(step.title).padEnd(titles)}  ${pointsOf(step).padStart(scores)}  ${notes.filter(Boolean).join(', ')}`.trimEnd();
  });
}
