/**
 * A file's top level runs before a case's call, and may change what it gives. A call there that is printed or asserted
 * is a test of the student's, and costs nothing. Any other may be set-up with a mistake in it, so it is only pointed at.
 */
import type { Location } from '../../model/location.js';
import type { SourceFile, TopStatement } from '../../source/source-file.js';
import { usedFiles } from '../../source/used.js';
import { isSound, lastRun, withLastRun } from '../verdict.js';
import type { Variant } from './variant.js';

const mostSuspects = 3;

/** Statements to leave out, and the first of them that calls the program's own code. */
interface Omission {
  leftOut: Location[];
  at: Location;
  isTrial: boolean;
}

type Statement = TopStatement & { at: Location; callsOwn: boolean };

function statementsOf(files: SourceFile[]): Statement[] {
  const own = new Set(files.flatMap(({ definitions }) => definitions.map(({ name }) => name)));
  return files.flatMap(({ path, statements }) =>
    statements.map((statement) => ({
      ...statement,
      at: { file: path, line: statement.line },
      callsOwn: statement.calls.some(({ name }) => own.has(name)),
    })),
  );
}

/** In the order in which they are tried. */
function omissionsIn(statements: Statement[], main: string): Omission[] {
  const inMain = statements.filter(({ at }) => at.file === main);
  const tail = inMain.slice(inMain.findLastIndex(({ role }) => role === 'definition') + 1);
  const checksIn = (some: Statement[]): Statement[] => some.filter(({ role }) => role === 'check');
  // What is printed above the last statement of another kind may also be set-up.
  const closing = tail.slice(tail.findLastIndex(({ role, callsOwn }) => role === 'other' && callsOwn) + 1);
  const [all, last] = [checksIn(statements), checksIn(closing)];
  const trials = (last.length < all.length ? [all, last] : [all]).flatMap((checks) => {
    const first = checks.find(({ callsOwn }) => callsOwn);
    return first ? { leftOut: checks.map(({ at }) => at), at: first.at, isTrial: true } : [];
  });
  const suspects = tail.filter(({ role, callsOwn }) => role === 'other' && callsOwn).slice(0, mostSuspects);
  return [
    ...trials,
    ...suspects.toReversed().map((suspect) => {
      const leftOut = [...all, ...tail.slice(tail.indexOf(suspect))].map(({ at }) => at);
      return { leftOut, at: suspect.at, isTrial: false };
    }),
  ];
}

/** A call that fails is given the verdict of a run without the trials, or else is told what spoiled it. */
export const trialCalls: Variant =
  (before, { source }) =>
  async (item, way) => {
    const verdict = await before(item, way);
    const failed = lastRun(verdict);
    const { ending, notes } = failed.recording;
    if (!source?.language.syntax?.roleOf || !failed.script.call || isSound(verdict)) return verdict;
    if (ending.kind !== 'returned' && ending.kind !== 'crash') return verdict;
    const called = failed.script.call.flatMap((statement) => ('callee' in statement ? statement.callee : []));
    const ran = statementsOf(await usedFiles(source, called)).filter(
      ({ at: { file, line } }) =>
        !notes.some(({ code, at }) => code === 'unguarded' && at?.file === file && at.line === line),
    );
    const crashedLoading = ending.kind === 'crash' && ending.loading;
    for (const { leftOut, at, isTrial } of omissionsIn(ran, source.submission.program.main)) {
      // Such a crash names its own line.
      if (crashedLoading && !isTrial) break;
      const without = await before(item, { ...way, leftOut });
      const { recording } = lastRun(without);
      const loads = recording.ending.kind !== 'crash' || !recording.ending.loading;
      // A test that fails must not hide what each function does, even where that is wrong.
      if (!isSound(without) && !(crashedLoading && loads)) continue;
      if (!isTrial)
        return withLastRun(verdict, { findings: failed.findings.map((finding) => ({ ...finding, spoiledAt: at })) });
      return withLastRun(without, {
        recording: { ...recording, notes: [...recording.notes, { code: 'trial-calls', at }] },
      });
    }
    return verdict;
  };
