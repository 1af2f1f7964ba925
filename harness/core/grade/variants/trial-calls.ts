/**
 * Calls below the last function run before a case's own, and may change what it gives. One that is printed or asserted
 * is a test of the student's, and costs nothing. Any other may be set-up with a mistake in it, so it is only pointed at.
 */
import { type FileEntry, textOf } from '../../model/file.js';
import type { Location } from '../../model/location.js';
import { isSound, lastRun, withLastRun } from '../verdict.js';
import type { Variant } from './variant.js';

/** A statement of the top level, in Python or JavaScript. */
interface Statement {
  at: Location;
  text: string;
}

const begins = /^(?!(?:else|elif|except|finally)\b)[\w$([]/;
const definition =
  /^(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:(?:def|class|function)\s+([\w$]+)|(?:const|let|var)\s+([\w$]+)\s*=.*(?:=>|\bfunction\b))/;
const trial = /^(?:print|assert|console)\b/;
/** A main guard or an export. */
const idle = /^(?:if\W+(?:__name__|require\.main)\b|module\.exports\b|export\s*\{)/;
/** Of a line. A longer one could make these patterns slow. */
const mostCharacters = 200;
const mostSuspects = 3;

function statementsOf({ path, data }: FileEntry): Statement[] {
  const statements: Statement[] = [];
  for (const [index, line] of textOf(data).split('\n').entries()) {
    const [text, last] = [line.slice(0, mostCharacters), statements.at(-1)];
    if (begins.test(text)) statements.push({ at: { file: path, line: index + 1 }, text });
    else if (last && !/^\s*(#|\/\/)/.test(text)) last.text += `\n${text}`;
  }
  return statements;
}

/** The statements below the last definition that call the file's own code. Only trials follow `firstTrial`. */
function lastCallsIn(file: FileEntry): { calls: Location[]; firstTrial: Location | undefined } {
  const statements = statementsOf(file);
  const names = statements.map(({ text }) => definition.exec(text)?.slice(1).find(Boolean));
  const own = new Set(names.flatMap((name) => (name ? `${name}(` : [])));
  const callsOwn = ({ text }: Statement): boolean => text.match(/[\w$]+\(?/g)?.some((word) => own.has(word)) ?? false;
  const tail = statements.slice(names.findLastIndex(Boolean) + 1).filter(({ text }) => !idle.test(text));
  const trials = tail.slice(tail.findLastIndex(({ text }) => !trial.test(text)) + 1);
  return { calls: tail.filter(callsOwn).map(({ at }) => at), firstTrial: trials.find(callsOwn)?.at };
}

/** A call that fails is given the verdict of a run without the trials, or else is told what spoiled it. */
export const trialCalls: Variant =
  (before, { loadedFile }) =>
  async (item, way) => {
    const verdict = await before(item, way);
    const failed = lastRun(verdict);
    const { ending, notes } = failed.recording;
    if (!loadedFile || !failed.script.call || isSound(verdict)) return verdict;
    if (ending.kind !== 'returned' && (ending.kind !== 'crash' || ending.loading)) return verdict;
    const { calls, firstTrial } = lastCallsIn(loadedFile);
    const ran = calls.filter(({ line }) => !notes.some(({ code, at }) => code === 'unguarded' && at?.line === line));
    const suspects = ran.filter(({ line }) => line < (firstTrial?.line ?? Infinity)).slice(0, mostSuspects);
    for (const at of [...(firstTrial ? [firstTrial] : []), ...suspects.reverse()]) {
      const without = await before(item, { ...way, loadsTo: at });
      if (!isSound(without)) continue;
      if (at !== firstTrial)
        return withLastRun(verdict, { findings: failed.findings.map((finding) => ({ ...finding, spoiledAt: at })) });
      const { recording } = lastRun(without);
      return withLastRun(without, {
        recording: { ...recording, notes: [...recording.notes, { code: 'trial-calls', at }] },
      });
    }
    return verdict;
  };
