/**
 * A file's top level runs before a case's call, and may change what it gives. A call there that is made only for its value
 * is a test of the student's, and costs nothing. Any other may be set-up with a mistake in it, so it is only pointed at.
 */
import type { Location } from '../../model/location.js';
import type { Call, SourceFile, TopStatement } from '../../source/source-file.js';
import { isName, nodesIn, partsOf, type TreeNode } from '../../source/tree.js';
import { usedFiles } from '../../source/used.js';
import { isSound, lastRun, withLastRun } from '../verdict.js';
import type { Variant } from './variant.js';

const mostTried = 3;

/** Statements to leave out, and the first of them that calls the program's own code. */
interface Omission {
  leftOut: Location[];
  at: Location;
  isTrial: boolean;
}

/** `onlyLooks`: it is no `check`, but it changes only variables that the program's definitions have no part in. */
type Statement = TopStatement & { at: Location; callsOwn: boolean; onlyLooks: boolean };

const namesIn = (node: TreeNode | undefined): string[] =>
  node ? nodesIn(node).flatMap((part) => (isName(part) ? part.text : [])) : [];

function assignedIn({ node }: TopStatement): string[] {
  const targetOf = (part: TreeNode): TreeNode | undefined =>
    /assignment|update_expression|variable_declarator/.test(part.kind) ? partsOf(part)[0] : undefined;
  return nodesIn(node).flatMap((part) => namesIn(targetOf(part)));
}

function statementsOf(files: SourceFile[]): Statement[] {
  const own = new Set(files.flatMap(({ definitions }) => definitions.map(({ name }) => name)));
  return files.flatMap(({ path, statements, definitions }) => {
    const used = new Set(definitions.flatMap(({ body }) => namesIn(body)));
    // A variable is the program's if it was there before the trials, and a definition names it.
    const [state, scratch] = [new Set(own), new Set<string>()];
    return statements.map((statement) => {
      const { role, line, calls } = statement;
      const callsOwn = calls.some(({ name }) => own.has(name));
      const assigned = assignedIn(statement);
      // A call whose value is dropped is made for what it does, to the first name in it.
      const changes = ({ name, node }: Call): boolean => {
        const [first = ''] = namesIn(node);
        return (
          node.parent?.kind === 'expression_statement' && (state.has(first) || (own.has(name) && !scratch.has(first)))
        );
      };
      const onlyLooks = role === 'other' && !assigned.some((name) => state.has(name)) && !calls.some(changes);
      for (const name of role === 'other' ? assigned : [])
        (used.has(name) && !(onlyLooks && callsOwn) && !scratch.has(name) ? state : scratch).add(name);
      return { ...statement, at: { file: path, line }, callsOwn, onlyLooks };
    });
  });
}

/** In the order in which they are tried. */
function omissionsIn(statements: Statement[], main: string): Omission[] {
  const inMain = statements.filter(({ at }) => at.file === main);
  const tail = inMain.slice(inMain.findLastIndex(({ role }) => role === 'definition') + 1);
  const checksIn = (some: Statement[]): Statement[] => some.filter(({ role }) => role === 'check');
  // What is printed above the last statement of another kind may also be set-up.
  const closing = tail.slice(tail.findLastIndex(({ role, callsOwn }) => role === 'other' && callsOwn) + 1);
  const [all, last] = [checksIn(statements), checksIn(closing)];
  const trials = [all, ...(last.length < all.length ? [last] : []), ...widerTrials(statements)].flatMap((some) => {
    const first = some.find(({ callsOwn }) => callsOwn);
    return first ? { leftOut: some.map(({ at }) => at), at: first.at, isTrial: true } : [];
  });
  const suspects = tail.filter(({ role, callsOwn, onlyLooks }) => role === 'other' && callsOwn && !onlyLooks);
  return [
    ...trials,
    ...suspects
      .slice(0, mostTried)
      .toReversed()
      .map((suspect) => {
        const leftOut = [...all, ...tail.slice(tail.indexOf(suspect))].map(({ at }) => at);
        return { leftOut, at: suspect.at, isTrial: false };
      }),
  ];
}

/**
 * The checks, with each assignment or loop that calls the program and only looks, and what goes on from its variables.
 * The first few may instead make what the program needs, as `WORDS = load()` does, so each in turn is left in.
 */
function widerTrials(statements: Statement[]): Statement[][] {
  const starts = statements.filter(({ callsOwn, onlyLooks }) => callsOwn && onlyLooks);
  return starts.slice(0, mostTried).map((_, index) => {
    const [trials, missing] = [new Set(starts.slice(index)), new Set<string>()];
    return statements.filter((statement) => {
      const { role, onlyLooks, node } = statement;
      const isTrial = trials.has(statement) || (onlyLooks && namesIn(node).some((name) => missing.has(name)));
      for (const name of isTrial ? assignedIn(statement) : []) missing.add(name);
      return isTrial || role === 'check';
    });
  });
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
