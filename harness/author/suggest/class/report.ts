import { clip, listOf, oneLine, plural } from '../../../core/support/text.js';
import type { DifferencesView, DifferenceView } from '../../../course/review/differences.js';

const most = { answers: 3, students: 12 };

const some = (ids: string[], count: number): string =>
  listOf([...ids.slice(0, count).map(oneLine), ...(ids.length > count ? [`${ids.length - count} more`] : [])]);

function linesOf({ step, given, gives, edges, standing, students, of, answers }: DifferenceView): string[] {
  const edge = standing === 'like' ? [] : edges.map(({ id, says }) => `; ${oneLine(says)} (${oneLine(id)})`);
  const others = answers.slice(most.answers).flatMap((answer) => answer.students);
  return [
    `  ${clip(given, 200)}${gives ? ` → ${gives}` : ''}`,
    `      Step ${oneLine(step)}: ${students.length} of ${of} ${students.length > 1 ? 'differ' : 'differs'}${edge.join('')}`,
    ...answers.slice(0, most.answers).map((each) => `      ${each.answer}: ${some(each.students, most.students)}`),
    ...(others.length > 0 ? [`      other answers: ${some(others, most.students)}`] : []),
  ];
}

const titles = {
  like: 'Inputs like your examples, on which students with full marks differ from the solution:',
  edge: 'Edges, which go beyond your examples. Each is left out until you name it with --accept:',
  disputed: 'Most of the class differs here, so the handout or the solution may be at fault. These are never written:',
};

/** `written` is absent without --write. */
export function classReport(
  view: DifferencesView,
  commands: { write: string; regrade: string },
  written?: string[],
): string {
  const { differences, searched, tried, skipped, passedOver } = view;
  const sections = Object.entries(titles).flatMap(([standing, title]) => {
    const own = differences.filter((each) => each.standing === standing);
    return own.length > 0 ? [title, ...own.flatMap(linesOf), ''] : [];
  });
  const cases = differences.filter(({ standing }) => standing === 'like');
  const losers = [...new Set(cases.flatMap(({ students }) => students))].sort();
  const made = tried.map(
    ({ title, like, edges }) => `${like} like the examples and ${edges} edges for ${oneLine(title)}`,
  );
  const count = plural(cases.length, 'case');
  const outcome = [
    `With ${count} more, ${plural(losers.length, 'student')} would lose full marks: ${some(losers, 100)}.`,
    "The new cases take a share of their step's points, so scores that are not full can move too.",
    written
      ? `Added ${count} to ${listOf(written.map(oneLine))}. To regrade: ${commands.regrade}`
      : `To add ${cases.length > 1 ? 'them' : 'it'}: ${commands.write}`,
  ];
  const lines = [
    ...sections,
    ...skipped.map(({ id, reason }) => oneLine(`${id} was left out: ${reason}`)),
    ...(passedOver.length > 0
      ? [
          `No inputs were made from ${plural(passedOver.length, 'case')}, such as "${oneLine(passedOver[0]?.name ?? '')}": ${passedOver[0]?.why}.`,
        ]
      : []),
    `Searched the work of ${plural(searched, 'student')} with full marks in a step${made.length > 0 ? `, with ${made.join('; ')}` : ''}.`,
    ...(cases.length > 0 ? outcome : ['There is no case to add.']),
  ];
  return `${lines.join('\n')}\n`;
}
