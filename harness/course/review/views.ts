import { fullScore } from '../../core/grade/score.js';
import { sourcesOf } from '../../core/grade/sources.js';
import type { Assignment } from '../../core/model/assignment.js';
import { caseMarkup } from '../../core/report/case-html.js';
import { differenceRows } from '../../core/report/difference.js';
import { isLost } from '../../core/report/problems.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { decode } from '../../core/support/decode.js';
import { UsageError } from '../../core/support/errors.js';
import { inert } from '../../core/support/text.js';
import { findingsIn } from '../decisions/class-wide.js';
import { type Decision, ofKind } from '../decisions/decision.js';
import { describeEach } from '../decisions/describe.js';
import type { GradedClass } from '../decisions/graded-class.js';
import { type Mistake, mistakesIn, mistakesOf } from '../decisions/mistakes.js';
import { Rulings } from '../decisions/rulings.js';
import type { Standing } from '../decisions/standing.js';
import type { Attempt, Member } from '../folder/facts.js';
import type {
  CaseView,
  ClassView,
  Line,
  MistakeView,
  PairView,
  SourceView,
  StudentLine,
  StudentView,
} from './shapes.js';
import { pairOf, pairsIn } from './similarity.js';

const mostFiles = 40;

export const revisionOf = (graded: GradedClass): string => graded.revision('similarity.json');

export function classView(graded: GradedClass): ClassView {
  // Taken first, so that a change made meanwhile makes the page ask again.
  const revision = revisionOf(graded);
  const decisions = graded.decisions();
  const standings = graded.standings(decisions);
  const { outline } = graded.facts;
  const { policy, takesBest } = new Rulings(graded.facts, decisions);
  return {
    revision,
    title: outline.title,
    maxScore: fullScore(outline) || (standings[0]?.maxScore ?? 0),
    isBeingGraded: graded.isBeingGraded,
    steps: outline.steps.map(({ id, title, points }) => ({ id, title, points })),
    students: standings.map((standing) => lineOf(standing, outline)),
    mistakes: mistakesOf(standings).map((mistake) => mistakeView(mistake, decisions)),
    decisions: describeEach(decisions),
    pairs: pairsIn(graded.store)?.map(({ a, b, similarity }) => ({ a: a.id, b: b.id, similarity })),
    policy: { due: policy?.due, grace: policy?.grace, perDay: policy?.perDay, cap: policy?.cap },
    takesBest,
  };
}

function lineOf(standing: Standing, { steps }: Assignment): StudentLine {
  const { member, status, score, maxScore, isLate, attempt, result, flags } = standing;
  const { id, name } = member.student;
  const stepScores = steps.map((step) => result?.steps.find((other) => other.id === step.id)?.score ?? null);
  const isAdjusted = score !== (attempt?.result.score ?? null);
  return { id, name: inert(name), status, score, maxScore, stepScores, isLate, isAdjusted, flags };
}

function mistakeView(mistake: Mistake, decisions: Decision[]): MistakeView {
  const { settle, wording } = mistake;
  const settling = ofKind(decisions, 'accept', 'waive').find((decision) =>
    decision.kind === 'accept'
      ? decision.line === settle.accept
      : !decision.step && decision.mistake === settle.waive && (decision.only ?? settle.only) === settle.only,
  );
  return {
    ...mistake,
    cause: inert(mistake.cause),
    example: mistake.example && inert(mistake.example),
    wording: wording && linesOf(wording),
    settle: { [settle.accept ? 'accept' : 'waive']: mistake.id },
    settledBy: settling?.id,
  };
}

function linesOf({ expected, actual }: NonNullable<Mistake['wording']>): MistakeView['wording'] {
  const rows = differenceRows(expected, actual);
  const without = (other: string): Line => rows.filter(({ side }) => side !== other).flatMap(({ pieces }) => pieces);
  return { expected: without('actual'), actual: without('expected') };
}

function standingOfId(standings: Standing[], id: string): Standing {
  const standing = standings.find(({ member }) => member.student.id === id);
  if (!standing) throw new UsageError(`There is no student ${id} in this class.`);
  return standing;
}

export function studentView(graded: GradedClass, id: string): StudentView {
  const standing = standingOfId(graded.standings(), id);
  const { member, attempt, result, told } = standing;
  const { files, problem } = codeOf(graded, member, attempt);
  const reasons =
    result?.score === null ? [result.reason] : [...(result?.repairs ?? []), ...(problem ? [problem] : [])];
  return {
    id,
    told,
    files,
    remarks: result ? reasons.map(inert) : ['Nothing was handed in.'],
    attempts: member.attempts.map((other) => ({
      time: other.time,
      score: other.result.score,
      counts: other === attempt,
    })),
    cases: casesOf(standing),
  };
}

/** The cases that failed before any decision, so that what has been forgiven can still be seen. */
function casesOf({ attempt, result }: Standing): CaseView[] {
  const steps = attempt?.result.steps ?? [];
  const identify = mistakesIn(steps);
  return steps.flatMap((step, index) =>
    step.cases.filter(isLost).map((item) => ({
      step: step.id,
      name: item.name,
      hidden: Boolean(item.hidden),
      isSettled: !result?.steps[index]?.cases.some((now) => now.name === item.name && isLost(now)),
      mistakes: findingsIn(item).map((finding) => ({ id: identify(finding).id, at: finding.location })),
      html: caseMarkup(item).text,
    })),
  );
}

function codeOf(
  { store, facts }: GradedClass,
  { folder }: Member,
  attempt: Attempt | undefined,
): { files: SourceView[]; problem?: string } {
  if (!folder || !attempt) return { files: [] };
  try {
    const submission = prepareSubmission(store.upload(folder, attempt), facts.outline.programs);
    const sources = [submission, ...(submission.others ?? [])].flatMap(sourcesOf);
    const mainFirst = sources.toSorted(
      (a, b) => Number(b.path === submission.program.main) - Number(a.path === submission.program.main),
    );
    const files = [...new Map(mainFirst.map((file) => [file.path, file])).values()].slice(0, mostFiles);
    return { files: files.map(({ path, data }) => ({ path, text: inert(decode(data)) })) };
  } catch (error) {
    if (error instanceof UsageError) return { files: [], problem: error.message };
    throw error;
  }
}

/** The files that were compared, which need not be those that count today. */
export function pairView(graded: GradedClass, a: string, b: string): PairView {
  const pair = pairOf(graded.store, a, b);
  const standings = graded.standings();
  const filesOf = ({ id, work }: { id: string; work: string }): SourceView[] => {
    const { member } = standingOfId(standings, id);
    return codeOf(
      graded,
      member,
      member.attempts.find((attempt) => attempt.work === work),
    ).files;
  };
  return { a: filesOf(pair.a), b: filesOf(pair.b), matches: pair.matches };
}
