import { shapeOf } from '../grade/mistakes.js';
import { traits } from '../model/finding.js';
import type { FailedRun, GradedCase, GradedFinding, RunFacts } from '../model/graded.js';
import type { Language } from '../model/language.js';
import type { Location } from '../model/location.js';
import type { Fault } from '../model/recording.js';
import type { FindingResult } from '../model/result.js';
import { likeliestLine } from '../model/why.js';
import { clip, oneLine } from '../support/text.js';
import { describeWhy } from './causes/index.js';
import { describeFailure } from './failures.js';
import { lineName } from './faults.js';
import { hints } from './hints/index.js';
import { describeSlip } from './slips.js';
import { authorSays } from './tests.js';
import { type Explanation, wordsForResult } from './wording.js';

const unplayed: RunFacts = {
  script: { args: [], variables: {}, ignore: [], ending: 'ends', files: {}, draws: [], turns: [], repeat: 1 },
  recording: {
    turns: [],
    ending: { kind: 'returned' },
    draws: [],
    returned: [],
    checks: [],
    openFiles: [],
    stderr: '',
  },
  earlier: [],
};

/** A finding with its run, as far as it is about it: up to its stage, and as one turn where the input was piped. */
export function failedRunOf(finding: GradedFinding, { runs = [] }: GradedCase): FailedRun {
  const failed = { finding, ...(runs[finding.run ?? -1] ?? unplayed) };
  const { script, recording } = failed;
  if (script.stdin && 'turn' in finding) {
    const printed = recording.turns.map((turn) => turn.printed).join('');
    return { ...failed, recording: { ...recording, turns: [{ printed }] } };
  }
  const stage = 'stage' in finding ? finding.stage : undefined;
  const last = script.call?.filter(({ check }) => check)[stage ?? -1];
  if (stage === undefined || !last) return failed;
  const call = script.call?.slice(0, script.call.indexOf(last) + 1);
  const { definition, isUndefined, value = null } = recording.checks[stage] ?? {};
  return {
    ...failed,
    script: { ...script, call },
    recording: { ...recording, definition, isUndefined, returned: [value] },
  };
}

/** These hints give the cause themselves. */
const saysWhy = ['printedNotReturned', 'argumentUnchanged', 'spinsAtEnd', 'lastReadFindsNothing', 'unscriptedDraw'];

export function wordFinding(failed: FailedRun, language: Language): FindingResult {
  const { finding, recording } = failed;
  const { kind, aspect, slip, spoiledAt, location, why } = finding;
  const facts = { kind, aspect, ...('turn' in finding && { turn: finding.turn }) };
  if (slip) {
    const { id, key, expected, actual } = slip;
    const line = { id, key, expected: clip(expected, 200), actual: clip(actual, 200) };
    return { ...facts, topic: key, ...describeSlip(slip, failed), location, slip: line };
  }
  const { message, cause, at, absence, hint } = sentenceFor(failed, language);
  const found = why && !saysWhy.includes(hint ?? '') ? describeWhy(why, language.words) : {};
  const reason = spoiledAt ? spoiledBy(spoiledAt) : found.message;
  const line = likeliestLine(why);
  return {
    ...facts,
    topic: topicOf(failed, hint),
    message: [message, reason, authorSays(failed)].filter(Boolean).join(' '),
    cause: (why?.cause && found.cause) ?? cause,
    location:
      spoiledAt ??
      (line?.ground === 'run' ? at : undefined) ??
      line?.at ??
      at ??
      (absence ? recording.definition : location),
  };
}

/** `hint` is the name of the hint that fits, if one does. */
export function sentenceFor(failed: FailedRun, language: Language): Explanation & { hint?: string } {
  const words = wordsForResult(failed, language.words);
  for (const [hint, tryHint] of Object.entries(hints)) {
    const explanation = tryHint(failed, words, language.endOfInput);
    if (explanation) return { ...explanation, hint };
  }
  const explanation = describeFailure(failed, { ...language, words });
  // Advice on what usually causes an error is for when this one's cause is not known.
  const { finding } = failed;
  const advice = traits[finding.kind].isEnding && !finding.why?.cause && language.advise?.(finding as Fault);
  return advice ? { ...explanation, message: `${explanation.message} ${oneLine(advice)}` } : explanation;
}

const spoiledBy = (at: Location): string =>
  `The case passes without the code from ${lineName(at)} on, which runs first. If that is a test of your own, remove it. If it sets the program up, check what it does.`;

/** What a report groups by. It is made of data and of names, so no rewording moves it. */
function topicOf({ finding, script }: FailedRun, hint: string | undefined): string {
  const about = Object.entries(finding).filter(([key]) => ['name', 'error', 'limit', 'problem', 'main'].includes(key));
  const shape = !hint && 'matcher' in finding && shapeOf(finding.matcher);
  const isUnplaced = !finding.location && finding.aspect === 'logic';
  const called = isUnplaced && script.call?.flatMap((part) => ('callee' in part ? part.callee : [])).at(-1);
  return clip([hint ?? finding.kind, ...about.map(([, value]) => value), shape, called].filter(Boolean).join(' '), 200);
}
