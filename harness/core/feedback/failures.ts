import { sharedStart } from '../compare/text.js';
import { choicesOf } from '../compare/values.js';
import type { Matcher } from '../model/assignment.js';
import type { FailedRun } from '../model/graded.js';
import type { Language } from '../model/language.js';
import type { Expected } from '../model/value.js';
import { clip, listOf, oneLine, plural } from '../support/text.js';
import { describeDraw } from './draws.js';
import { describeFault } from './faults.js';
import { describeMemoryError } from './memory.js';
import { breachesOf } from './rules.js';
import { describeTestFailure } from './tests.js';
import {
  actor,
  briefly,
  capital,
  type Explanation,
  meaning,
  moment,
  quote,
  quotesApart,
  valuesApart,
} from './wording.js';

/** The meaning without its numbers and quoted values, which differ from case to case. */
const gist = (matcher: Matcher): string =>
  typeof matcher !== 'string' && !('means' in matcher && matcher.means)
    ? meaning(matcher)
    : meaning(matcher)
        .replace(/^"\d+"$/, 'a certain number')
        .replace(/\d+/g, '…')
        .replace(/(?<=.)"([^":]*:)?[^"]*"/g, '"$1…"');

const testProblems: Record<'fails' | 'rejects' | 'accepts' | 'none', Explanation> = {
  none: {
    message: 'No test of yours was run. Check that the file has tests, named as the test tool needs.',
    cause: 'has no tests',
  },
  fails: {
    message: 'One of your tests fails on your own code. Run them yourself to see why.',
    cause: 'the tests fail',
  },
  rejects: {
    message: 'Your tests fail a correct version, so one of them expects something that the assignment does not say.',
    cause: 'the tests fail a correct version',
  },
  accepts: {
    message: 'Your tests all pass a version with a mistake in it. Add a test that would catch it.',
    cause: 'the tests miss a mistake',
  },
};

/** Says what went wrong, without a word on why. */
export function describeFailure(failed: FailedRun, language: Language): Explanation {
  const { words } = language;
  const { finding, recording } = failed;
  const name = actor(failed);
  const some = (values: Expected[]): string =>
    listOf(
      [...values.slice(0, 3).map((value) => briefly(value, words)), ...(values.length > 3 ? ['others'] : [])],
      'or',
    );
  /** What a value is, and what it must be. */
  const contrast = (actual: Expected, expected: Expected): [string, string] => {
    const choices = choicesOf(expected);
    return choices.length > 1
      ? [briefly(actual, words), some(choices)]
      : valuesApart(actual, choices[0] ?? null, words);
  };
  switch (finding.kind) {
    case 'empty':
      return {
        message: 'The file has no code in it. Check that you saved it, and handed in the right one.',
        cause: 'the file is empty',
      };
    case 'starter':
      return {
        message:
          'This is the starter, with no code added. Check that you saved your work, and handed in the right file.',
        cause: 'the starter is unchanged',
      };
    case 'unstarted':
      return {
        message: 'No part of the program works yet, so there is nothing for this rule to judge.',
        cause: 'no part of the program works',
      };
    case 'output': {
      const start = finding.expected.slice(0, sharedStart(finding.expected, finding.actual)).lastIndexOf('\n') + 1;
      const [wanted, got] = [finding.expected, finding.actual].map((text) => text.slice(start).trim().split('\n')[0]);
      const what =
        wanted && got && wanted !== got
          ? `${quotesApart(got, wanted).join(' where ')} belongs`
          : 'other text than it must';
      return { message: `${moment(failed, finding.turn)}, ${name} prints ${what}.`, cause: 'prints the wrong text' };
    }
    case 'not-shown':
      return {
        message: `${moment(failed, finding.turn)}, ${name} must show ${meaning(finding.matcher)}, but does not.`,
        cause: `does not show ${gist(finding.matcher)}`,
      };
    case 'shown': {
      const why =
        typeof finding.matcher !== 'string' && 'means' in finding.matcher && finding.matcher.means
          ? ` (${finding.matcher.means})`
          : '';
      return {
        message: `${moment(failed, finding.turn)}, ${name} shows ${quote(finding.found.trim())}${why}, which it must not do here.`,
        cause: `wrongly shows ${gist(finding.matcher)}`,
      };
    }
    case 'extra-read':
      return {
        message: `${moment(failed, finding.turn)}, ${name} waits for another line, but it must finish here.`,
        cause: 'asks for more input than it should',
      };
    case 'ended-early': {
      const how =
        recording.ending.kind === 'returned'
          ? 'returns'
          : recording.ending.kind === 'exited' && recording.ending.at
            ? 'exits'
            : 'ends';
      const unused = finding.unused.length > 0 ? `: ${plural(finding.unused.length, 'line')} of input went unused` : '';
      const isIdle = how === 'ends' && recording.turns.length === 1 && !recording.turns[0]?.printed;
      const idle = isIdle ? ' It printed nothing. Check that the function which starts it is called.' : '';
      return {
        message: `${moment(failed, finding.turn)}, ${name} ${how}, but it must ask for another line${unused}.${idle}`,
        cause: 'ends before it has read all its input',
      };
    }
    case 'exited':
      return {
        message: `${name} ends the whole program with exit, but it must return to its caller.`,
        cause: `${name} exits in place of returning`,
      };
    case 'status':
      return {
        message: `The program ends with exit status ${finding.actual}, but it must be ${finding.expected === 'nonzero' ? 'a failing one, such as 1' : finding.expected}.`,
        cause: 'ends with the wrong exit status',
      };
    case 'returned':
      return {
        message: `${name} returns ${contrast(finding.actual, finding.expected).join(', but it must return ')}.`,
        cause: `${name} returns a wrong value`,
      };
    case 'holds': {
      const isSilent = failed.recording.turns.every(({ printed }) => printed === '');
      const printing = isSilent ? `${name} prints nothing` : `What ${name} prints is wrong`;
      const deed = finding.actual === undefined ? printing : `${name} returns ${briefly(finding.actual, words)}`;
      return {
        message: `${deed}. The case wants: ${oneLine(finding.means).replace(/\.$/, '')}.`,
        cause: finding.actual === undefined ? 'prints the wrong text' : `${name} returns a wrong value`,
      };
    }
    case 'variable': {
      const [got, wanted] = contrast(finding.actual ?? null, finding.expected);
      const state = finding.actual === undefined ? 'does not exist' : `is ${got}`;
      return {
        message: `After ${name}, ${finding.name} ${state}, but it must be ${wanted}.`,
        cause: `${name} leaves ${finding.name} wrong`,
      };
    }
    case 'outcomes':
      return finding.strange.length > 0
        ? {
            message: `${name} can return ${some(finding.strange)}, which must never come up.`,
            cause: `${name} can give a value that it must not`,
          }
        : {
            message: `Whatever chance gives, ${name} never returns ${some(finding.missing)}.`,
            cause: `${name} leaves some values out`,
          };
    case 'same-seed':
      return {
        message: finding.seed
          ? `The random numbers are the same every time the program runs, since they begin from the seed ${clip(oneLine(finding.seed), 40)}. Do not give the generator a fixed seed.`
          : 'The random numbers are the same every time the program runs, since the generator is never given a seed. Seed the one that you use, once at the start: rand with srand(time(NULL)), drand48 with srand48, and an engine of C++ with std::random_device.',
        cause: 'the random numbers are the same every time',
      };
    case 'calls': {
      const times = (count: number): string => ['never', 'once', 'twice'][count] ?? `${count} times`;
      const duty = finding.expected === 0 ? 'must not call it here' : `must call it ${times(finding.expected)}`;
      const deed =
        finding.actual === 0 ? `never calls ${finding.name}` : `calls ${finding.name} ${times(finding.actual)}`;
      return {
        message: `${capital(name)} ${deed}, but it ${duty}.`,
        cause: `calls ${finding.name} too ${finding.actual > finding.expected ? 'often' : 'seldom'}`,
      };
    }
    case 'open-file':
      return {
        message: `${name} leaves ${quote(recording.openFiles[0]?.name ?? '')} open. Close the file before returning.`,
        cause: `${name} leaves a file open`,
      };
    case 'file':
      if (!finding.exists)
        return {
          message: `Afterwards there is no file named ${finding.name}. The program must write one, with exactly this name.`,
          cause: `${finding.name} is not written`,
        };
      return {
        message: `Afterwards ${finding.name} ${finding.expected ? 'does not hold what it must' : 'must be empty, but is not'}.`,
        cause: `${finding.name} is wrong afterwards`,
      };
    case 'unwritten':
      return {
        message: `${finding.name} is not written yet: its body is empty.`,
        cause: `${finding.name} is not written`,
      };
    case 'absent':
      return { message: `${finding.main} was not handed in.`, cause: `${finding.main} is missing` };
    case 'memory':
      return describeMemoryError(finding);
    case 'test':
      return describeTestFailure(finding, failed);
    case 'tests':
      return testProblems[finding.problem];
    case 'stderr': {
      const [wanted, got] = quotesApart(finding.expected, finding.actual);
      return {
        message: `The program must write ${finding.expected ? wanted : 'nothing'} to standard error, but writes ${finding.actual ? got : 'nothing'} there.`,
        cause: 'writes the wrong text to standard error',
      };
    }
    case 'raises': {
      const { expected, raised, message } = finding;
      const [wanted, got] = quotesApart(message ?? '', raised?.message ?? '');
      const deed = !raised
        ? 'raises nothing'
        : message === undefined
          ? `raises ${oneLine(clip(raised.error, 60))}`
          : `its message is ${got}`;
      const duty = message === undefined ? expected : `${expected} with the message ${wanted}`;
      return {
        message: `${capital(name)} must raise ${duty}, but ${deed}.`,
        cause: `${name} does not raise ${expected} as it must`,
      };
    }
    case 'file-state': {
      const problem = {
        missing: 'does not exist, but it must',
        present: 'exists, but it must not',
        bytes: `differs from the right file, first at byte ${finding.offset}`,
      }[finding.problem];
      return { message: `Afterwards ${finding.name} ${problem}.`, cause: `${finding.name} is wrong afterwards` };
    }
    case 'rule':
      return { message: breachesOf(finding, language)[0]?.message ?? '', cause: `breaks the rule "${finding.name}"` };
    case 'draw':
      return describeDraw(finding);
    case 'crash':
      // With no line of the program's in it, the assertion is one of the case's `code`.
      return finding.error.endsWith('AssertionError') && finding.frames.length === 0 && failed.script.call
        ? {
            message: `An assertion of this case is not true of the program${finding.message ? `: ${clip(oneLine(finding.message), 300)}` : '.'}`,
            cause: 'fails an assertion of the case',
          }
        : describeFault(finding);
    default:
      return describeFault(finding);
  }
}
