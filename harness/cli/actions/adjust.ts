import { UsageError } from '../../core/support/errors.js';
import { oneLine, plural } from '../../core/support/text.js';
import type { Decision } from '../../course/decisions/decision.js';
import { type Described, describeEach, shownTime } from '../../course/decisions/describe.js';
import { type Effect, GradedClass, type Preview, type Settled } from '../../course/decisions/graded-class.js';
import { type WordedMistake, wordMistakes } from '../../course/decisions/mistake-words.js';
import { mistakesOf, settledBy, stillCosting } from '../../course/decisions/mistakes.js';
import { Refusal } from '../../course/decisions/resolve.js';
import type { Entry } from '../../course/decisions/schema.js';
import { closingLines, listed } from '../../course/grading/summary.js';
import { moveLine } from '../../course/publish/moves.js';
import { zoneFlag } from '../../course/time/clock.js';

interface Flags extends Omit<Entry, 'excuse'> {
  excuse?: true;
  dryRun?: true;
  mistakes?: true;
  list?: true;
  undo?: string;
  zone?: string;
}

export async function runAdjust(folder: string, student: string | undefined, flags: Flags): Promise<void> {
  const lines = await adjust(await GradedClass.open(folder), student, flags).catch((error: unknown) => {
    throw error instanceof Refusal ? error.asFlag() : error;
  });
  process.stdout.write(`${lines.map(oneLine).join('\n')}\n`);
}

async function adjust(graded: GradedClass, student: string | undefined, flags: Flags): Promise<string[]> {
  const { dryRun, mistakes, list, undo, zone, excuse, ...rest } = flags;
  const asked = { ...rest, ...(excuse && { excuse: 'true' }) };
  const decides = Object.keys(asked).length > 0;
  if ([decides, mistakes, list, undo, zone].filter(Boolean).length > 1)
    throw new UsageError('Give one of a decision, --undo, --zone, --list and --mistakes at a time.');
  const chosen = zoneFlag(zone);
  if (chosen && (dryRun || student)) throw new UsageError('--zone is for the whole folder, and has no --dry-run.');
  if (chosen) return settledLines('Saved', await graded.setZone(chosen));
  if (mistakes) {
    const decisions = graded.decisions();
    const all = wordMistakes(mistakesOf(graded.standings(decisions)));
    const lines = all.map((mistake) => mistakeLine(mistake) + stateOf(mistake, decisions));
    return orElse(lines, 'Nobody has made a mistake.');
  }
  if (list) {
    const decisions = describeEach(graded.decisions()).filter((decision) => !student || decision.student === student);
    return orElse(decisions.map(decisionLine), 'There are no decisions.');
  }
  const make = { ...asked, ...(student !== undefined && { student }) };
  if (dryRun) return previewLines(await graded.preview(undo ? { undo } : { make }));
  if (undo) return settledLines('Undone', await graded.undo(undo));
  return settledLines('Saved', await (decides || student !== undefined ? graded.decide(make) : graded.republish()));
}

const orElse = (lines: string[], none: string): string[] => (lines.length > 0 ? lines : [none]);

function mistakeLine({ id, students, steps, cause, example, wording }: WordedMistake): string {
  const what = wording ? `prints "${wording.actual}" for "${wording.expected}"` : cause;
  const such = example ? ` (${example})` : '';
  return `${id}  ${plural(students.length, 'student')}, step ${steps.join(', ')}: ${what}${such}`;
}

function stateOf(mistake: WordedMistake, decisions: Decision[]): string {
  const id = settledBy(mistake, decisions)?.id;
  if (id === undefined) return '';
  return stillCosting(mistake).length > 0 ? ` [waived by ${id}, and still costs]` : ` [settled by ${id}]`;
}

const decisionLine = ({ id, student = 'everyone', text, at }: Described): string =>
  `${id}  ${student}: ${text}${at ? ` (${shownTime(at)})` : ''}`;

function effectLines({ moves, stillCosts }: Effect, verb: string): string[] {
  const lines = moves.map(moveLine);
  return [
    ...orElse(listed(`Scores that ${verb}`, lines, Number.POSITIVE_INFINITY), `No score ${verb}.`),
    ...(stillCosts ? [stillCosts] : []),
  ];
}

const previewLines = (preview: Preview): string[] => [
  ...effectLines(preview, 'would move'),
  ...preview.elsewhere.flatMap(({ folder, moves }) => effectLines({ moves }, `would move in ${folder}`)),
  'Nothing was saved.',
];

function settledLines(verb: string, settled: Settled): string[] {
  const { decision, isRepeat, published } = settled;
  return [
    ...(decision ? [`${isRepeat ? 'Already saved as' : verb} ${decisionLine(decision)}`] : []),
    // What a waiver still costs is among the closing lines.
    ...effectLines(published ? { moves: settled.moves } : settled, 'moved'),
    ...(published ? closingLines(published) : ['The sheets will follow once "stepgrade grade" has finished.']),
  ];
}
