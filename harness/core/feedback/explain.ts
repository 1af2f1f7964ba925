/** Findings into words. Everything that a student is told of a run is made here. */

import { joined } from '../judge/dialogue.js';
import type { FileEntry } from '../model/file.js';
import { type FailedRun, type Slip, traits } from '../model/finding.js';
import type { Language } from '../model/language.js';
import type { Fault, Note } from '../model/recording.js';
import type { Evidence, FindingResult, Remark } from '../model/result.js';
import { clip, oneLine } from '../support/text.js';
import { evidenceOf } from './evidence.js';
import { describeFailure } from './failures.js';
import { hints } from './hints/index.js';
import { blame, withSource } from './locate.js';
import { describeSlip } from './slips.js';
import type { Explanation } from './wording.js';
/** Whose program it is. */
export interface Reader {
  language: Language;
  /** What starts the program, for a case with no call. */
  command: string;
  files: FileEntry[];
  starter: FileEntry[];
  /** Functions that are known to work, so that a mistake lies with whoever called them. */
  rightFunctions?: string[];
}

export function sentenceFor(failed: FailedRun, language: Language): Explanation {
  for (const hint of hints) {
    const explanation = hint(failed, language.words);
    if (explanation) return explanation;
  }
  const explanation = describeFailure(failed, language.words);
  const advice = traits[failed.finding.kind].isEnding && language.advise?.(failed.finding as Fault);
  return advice ? { ...explanation, message: `${explanation.message} ${oneLine(advice)}` } : explanation;
}

/** The run as far as the finding is about it: up to its stage, and as one turn where the input was piped. */
function focused(failed: FailedRun): FailedRun {
  const { finding, script, recording } = failed;
  if (script.stdin && 'turn' in finding)
    return { ...failed, recording: { ...recording, turns: [joined(recording.turns)] } };
  const stage = 'stage' in finding ? finding.stage : undefined;
  const last = script.call?.filter(({ check }) => check)[stage ?? -1];
  if (stage === undefined || !last) return failed;
  const call = script.call?.slice(0, script.call.indexOf(last) + 1);
  const { definition, value = null } = recording.checks[stage] ?? {};
  return { ...failed, script: { ...script, call }, recording: { ...recording, definition, returned: [value] } };
}

const spoiledBy = (line: number): string =>
  `The case passes without the code from line ${line} on, which runs first. If that is a test of your own, remove it. If it sets the program up, check what it does.`;

export function explainFinding(whole: FailedRun, reader: Reader): FindingResult {
  const failed = focused(whole);
  const { finding, recording } = failed;
  const { message, cause, at, absence } = sentenceFor(failed, reader.language);
  const { spoiledAt } = finding;
  const place = spoiledAt ?? at ?? (absence ? recording.definition : blame(failed, reader));
  return {
    aspect: finding.aspect,
    ...('turn' in finding && { turn: finding.turn }),
    message: spoiledAt ? `${message} ${spoiledBy(spoiledAt.line)}` : message,
    cause,
    location: withSource(place, reader.files),
  };
}

export function explainSlip(slip: Slip, whole: FailedRun, { files }: Reader): FindingResult {
  const failed = focused(whole);
  const { finding, recording } = failed;
  const { expected, actual, key } = slip;
  return {
    aspect: 'wording',
    ...('turn' in finding && { turn: finding.turn }),
    ...describeSlip(slip, failed),
    location: withSource(slip.places[0] ?? recording.definition, files),
    slip: { id: 0, key, expected: clip(expected, 200), actual: clip(actual, 200) },
  };
}

export const evidenceFor = (failed: FailedRun, reader: Reader): Evidence =>
  evidenceOf(focused(failed), reader.language.words, reader.command, reader.files);

/** Nothing for a code that the language does not have, since a program can send any. */
export function explainNote(
  { code, detail = '', at }: Note,
  { language: { notes = {} }, files }: Reader,
): Remark | undefined {
  const message = Object.hasOwn(notes, code) ? notes[code]?.(oneLine(clip(detail, 100))) : undefined;
  return message === undefined ? undefined : { message, location: withSource(at, files) };
}
