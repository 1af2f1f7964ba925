/** An input and its answer in a line each, and a name for it. */
import { showStatement, showValue, type Words } from '../../core/feedback/wording.js';
import type { Script } from '../../core/model/assignment.js';
import { inputText, type Recording } from '../../core/model/recording.js';
import { clip, oneLine, typedWord } from '../../core/support/text.js';
import type { Family, Probe } from './family.js';
import { type Feature, kinds } from './features.js';

const wordsOf = ({ subject }: Family): Words =>
  subject.language?.words ?? { null: 'null', true: 'true', false: 'false' };

export function givenIn({
  family,
  script,
  recording,
}: {
  family: Family;
  script: Script;
  recording: Recording;
}): string {
  const typed = recording.turns.flatMap(({ input }) =>
    input && !(script.stdin && 'end' in input) ? `<<${inputText(input)}>>` : [],
  );
  const drawn = script.draws.flatMap(({ items, picks }) =>
    picks.slice(0, recording.draws.length).map((index) => items[index]),
  );
  return (
    oneLine(
      [
        (script.call ?? []).map((statement) => showStatement(statement, wordsOf(family))).join('; '),
        ...script.args.map((arg) => typedWord(arg)),
        ...typed,
        ...(drawn.length > 0 ? [`(draws ${drawn.join(', ')})`] : []),
      ]
        .filter(Boolean)
        .join(' '),
    ) || 'no input'
  );
}

export function showProbe(probe: Probe): { given: string; gives: string } {
  const { script, recording, family } = probe;
  const show = (value: Parameters<typeof showValue>[0]): string => showValue(value, wordsOf(family));
  const last = script.stages.at(-1) ?? script;
  const printed = script.stdin
    ? recording.turns.map((turn) => turn.printed).join('')
    : (recording.turns.at(-1)?.printed ?? '');
  const gives = [
    ...('raises' in last && last.raises ? [`raises ${last.raises.error}`] : []),
    ...(last.returns === undefined ? [] : [show(last.returns)]),
    ...Object.entries({ ...last.after, ...script.after }).map(([name, value]) => `${name} = ${show(value)}`),
    ...(printed.trim() ? [`"${printed.trim()}"`] : []),
  ];
  return { given: givenIn(probe), gives: oneLine(clip(gives.join(', '), 200)) };
}

/** What the probe shows, the most telling first. A hidden case shows students its name, so that holds none of its input. */
export function namesOf(probe: Probe, hidden: boolean): string[] {
  const { family, values, edges, corners, newWords, script } = probe;
  const said = (features: Feature[]): string[] =>
    features.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind)).map(({ says }) => says);
  const boundaries = family.settings.flatMap(({ name, clues }, index) => {
    const value = values[index] ?? null;
    if (![...clues.compared, ...clues.texts].includes(value as number)) return [];
    return `${name} is ${hidden ? 'at a boundary' : showValue(value, wordsOf(family))}`;
  });
  const shown = newWords.map((words) => `${script.call ? 'gives' : 'shows'} "${clip(words, 40)}"`);
  const typed = givenIn(probe).replaceAll('>> <<', ', ').replace('<<', 'types ').replace('>>', '');
  const other = script.call ? `another call of ${family.title}` : 'another run';
  return [
    ...said(edges),
    ...boundaries,
    ...(hidden ? [] : shown),
    ...said(corners),
    hidden || typed.length > 50 ? other : typed,
  ];
}

export const nameOf = (probe: Probe): string => namesOf(probe, false)[0] as string;
