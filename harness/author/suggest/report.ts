import { groupBy } from '../../core/support/lists.js';
import { clip, listOf, oneLine, plural, typedWord } from '../../core/support/text.js';
import { mutantData, mutantLine, shareOf } from '../audit/show.js';
import { corners, type Offer } from './edges.js';
import type { Probe } from './family.js';
import { givenIn, showProbe } from './show.js';
import type { Suggested, Suggestion } from './suggest.js';

interface Context {
  /** How to ask for the same search again. */
  command: string;
  accepted: string[];
  /** The files that the cases were added to. Absent without --write. */
  written: string[] | undefined;
}

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines, ''] : []);

function probeLine(probe: Probe): string {
  const { given, gives } = showProbe(probe);
  return `      ${clip(given, 200)}${gives ? ` → ${clip(gives, 70)}` : ''}`;
}

function caseLines({ name, hidden, probe, mutants }: Suggestion): string[] {
  const lines = [...new Set(mutants.map(({ line }) => line))].sort((a, b) => a - b).map(String);
  const where = lines.length > 4 ? `${lines.length} lines` : `${lines.length > 1 ? 'lines' : 'line'} ${listOf(lines)}`;
  const notes = [
    ...(hidden ? ['hidden'] : []),
    ...(mutants.length > 0 ? [`catches ${plural(mutants.length, 'mutant')} on ${where}`] : []),
  ];
  return [`  ${oneLine(name)}${notes.length > 0 ? `  (${notes.join(', ')})` : ''}`, probeLine(probe)];
}

const offerLines = ({ id, says, catches, probe }: Offer): string[] => [
  `  ${id === corners ? '' : `${oneLine(id)}  `}${oneLine(says)}${catches > 0 ? `  (catches ${plural(catches, 'mutant')})` : ''}`,
  probeLine(probe),
];

function summaryOf({ mutants, caught, cases, waiting, families }: Suggested): string[] {
  const more = cases.flatMap((item) => item.mutants).length;
  const made = families.map(
    ({ family, like, edges }) => `${like} like the examples and ${edges} beyond them for ${oneLine(family.title)}`,
  );
  return [
    ...(made.length > 0 ? [`Inputs tried: ${made.join('; ')}.`] : []),
    [
      `The written cases catch ${caught} of ${plural(mutants, 'mutant')}${shareOf(caught, mutants)}.`,
      ...(more > 0 ? [`With the new ones, ${caught + more}${shareOf(caught + more, mutants)}.`] : []),
      ...(waiting > 0 ? [`The edges would catch ${waiting} more.`] : []),
    ].join(' '),
  ];
}

function nextSteps({ cases, offers }: Suggested, { command, accepted, written }: Context): string[] {
  const count = plural(cases.length, 'case');
  const accepting = accepted.length > 0 ? ` --accept ${typedWord(accepted.join(','))}` : '';
  const some = offers.toSorted((a, b) => b.catches - a.catches)[0]?.id ?? '';
  return [
    cases.length === 0
      ? 'There is no case to add.'
      : written
        ? `Added ${count} to ${listOf(written.map(oneLine))}.`
        : `To add ${cases.length > 1 ? `these ${count}` : 'this case'}: ${command}${accepting} --write`,
    ...(offers.length > 0
      ? [`To add those that your handout allows: ${command} --write --accept ${oneLine(some)} (or --accept all)`]
      : []),
  ];
}

export function reportOf(suggested: Suggested, context: Context): string {
  const { cases, offers, crashes, survivors, passedOver } = suggested;
  const newWords = [...new Set(cases.flatMap(({ probe }) => probe.newWords))].map(
    (words) => `  ${oneLine(clip(words, 100))}`,
  );
  const lines = [
    ...[...groupBy(cases, ({ probe }) => probe.family.step)].flatMap(([step, own]) =>
      section(`New cases for Step ${oneLine(step.id)}:`, own.flatMap(caseLines)),
    ),
    ...section('They expect words that no case had. Students must be told them:', newWords),
    ...section(
      'Edges, which go beyond your examples. Each is left out until you accept it:',
      offers.filter(({ id }) => id !== corners).flatMap(offerLines),
    ),
    ...section(
      `Corners, which are like your examples. No mutant needs them, but students' programs often fail there (--accept ${corners}):`,
      offers.filter(({ id }) => id === corners).flatMap(offerLines),
    ),
    ...section(
      'The solution fails on these inputs, so they are never written. If your handout allows one, mend the solution:',
      crashes.flatMap((crash) => [
        `  ${clip(givenIn(crash), 200)}${crash.edges[0] ? `  (an edge: ${oneLine(crash.edges[0].says)})` : ''}`,
        `      ${oneLine(crash.message)}`,
      ]),
    ),
    ...section(
      'No input was found for these mutants. Some change nothing, and others need an example of another kind:',
      survivors.map(mutantLine),
    ),
    ...section(
      'No inputs were made from these cases:',
      [...groupBy(passedOver, ({ why }) => why)].map(
        ([why, [first, ...rest]]) =>
          `  "${oneLine(first?.item.name ?? '')}"${rest.length > 0 ? ` and ${rest.length} more` : ''}: ${why}`,
      ),
    ),
    ...summaryOf(suggested),
    ...nextSteps(suggested, context),
  ];
  return `${lines.join('\n')}\n`;
}

/** The same, for `--format json`. */
export function suggestedData({ mutants, caught, cases, offers, crashes, survivors, passedOver }: Suggested): object {
  return {
    mutants,
    caught,
    cases: cases.map(({ probe, name, hidden, mutants: own }) => ({
      step: probe.family.step.id,
      name,
      hidden,
      ...showProbe(probe),
      newWords: probe.newWords,
      catches: own.map(mutantData),
    })),
    edges: offers.map(({ id, says, catches, probe }) => ({ id, says, ...showProbe(probe), catches })),
    crashes: crashes.map((crash) => ({
      given: givenIn(crash),
      edges: crash.edges.map(({ id }) => id),
      message: crash.message,
    })),
    survivors: survivors.map(mutantData),
    passedOver: passedOver.map(({ step, item, why }) => ({ step: step.id, name: item.name, why })),
  };
}
