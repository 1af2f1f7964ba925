/** An input and its answer in a line each, and a name for it. */
import { showStatement, showValue, type Words } from '../../core/feedback/wording.js';
import type { Script } from '../../core/model/assignment.js';
import { inputText, type Recording } from '../../core/model/recording.js';
import { clip, oneLine, typedWord } from '../../core/support/text.js';
import type { Family, Probe } from './family.js';
import { kinds } from './features.js';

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

/** What the probe shows that no example does, in words that do not give its input away. */
export function traitOf({ edges, corners }: Probe): string | undefined {
  const [first] = [...edges, ...corners].sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  return first?.says;
}

/** A hidden case shows students its name, so that must not hold its input. */
export function nameOf(probe: Probe, hidden = false): string {
  const { family, values, edges, newWords } = probe;
  const at = family.settings.findIndex(({ clues }, index) =>
    [...clues.compared, ...clues.texts].includes(values[index] as number),
  );
  const setting = family.settings[at];
  if (edges.length > 0) return traitOf(probe) as string;
  if (setting)
    return hidden
      ? `${setting.name} is at a boundary`
      : `${setting.name} is ${showValue(values[at] ?? null, wordsOf(family))}`;
  if (newWords[0] && !hidden) return `${probe.script.call ? 'gives' : 'shows'} "${clip(newWords[0], 40)}"`;
  const other = probe.script.call ? `another call of ${family.title}` : 'another run';
  return (
    traitOf(probe) ??
    (hidden ? other : clip(givenIn(probe).replace(/>> <</g, ', ').replace('<<', 'types ').replace('>>', ''), 50))
  );
}
