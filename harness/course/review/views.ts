import { fullScore } from '../../core/grade/score.js';
import type { Assignment } from '../../core/model/assignment.js';
import { caseMarkup } from '../../core/report/case-html.js';
import { differenceRows } from '../../core/report/difference.js';
import { isLost } from '../../core/report/problems.js';
import { sourcesOf } from '../../core/source/source.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { decode } from '../../core/support/decode.js';
import { UsageError } from '../../core/support/errors.js';
import { remembered } from '../../core/support/remembered.js';
import { inert } from '../../core/support/text.js';
import { parserFor } from '../../host/syntax/parser.js';
import { byCause, causesIn, causesOf } from '../causes.js';
import type { Decision } from '../decisions/decision.js';
import { describeEach, describeLosses } from '../decisions/describe.js';
import type { GradedClass } from '../decisions/graded-class.js';
import { type WordedMistake, wordMistakes } from '../decisions/mistake-words.js';
import { type Mistake, mistakesOf, settledBy, stillCosting } from '../decisions/mistakes.js';
import { Rulings } from '../decisions/rulings.js';
import { computedScoreOf, type Standing, stepScoresOf } from '../decisions/standing.js';
import type { Attempt, Member } from '../folder/facts.js';
import { caseInWords, findingInWords, inWords, type Seen, type StoredCase, sightingsOf } from '../folder/worded.js';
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

/** Each student's view needs the class's list. */
const mistakesIn = remembered(mistakesOf);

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
    mistakes: wordMistakes(mistakesIn(standings)).map((mistake) => mistakeView(mistake, decisions)),
    causes: byCause(
      standings.filter(({ member }) => !member.student.group),
      causesOf,
    ).map(({ key, words, members }) => ({
      key,
      words: inert(words),
      students: members.map(({ member }) => member.student.id),
    })),
    decisions: describeEach(decisions),
    pairs: pairsIn(graded.store)?.map(({ a, b, similarity }) => ({ a: a.id, b: b.id, similarity })),
    policy: { due: policy?.due, grace: policy?.grace, perDay: policy?.perDay, cap: policy?.cap },
    takesBest,
  };
}

/** All that is told of the class while names are hidden. */
export const namelessView = (graded: GradedClass): ClassView => ({
  ...{ revision: revisionOf(graded), title: graded.facts.outline.title, maxScore: 0, isBeingGraded: false },
  ...{ steps: [], students: [], mistakes: [], causes: [], decisions: [], policy: {}, takesBest: false },
});

function lineOf(standing: Standing, { steps }: Assignment): StudentLine {
  const { member, status, score, maxScore, isLate, flags } = standing;
  const { id, name } = member.student;
  const stepScores = stepScoresOf(
    standing,
    steps.map((step) => step.id),
  );
  const isAdjusted = score !== (computedScoreOf(standing) ?? null);
  const members = member.members?.map((one) => ({ id: one.id, name: inert(one.name) }));
  return { id, name: inert(name), status, score, maxScore, stepScores, isLate, isAdjusted, flags, members };
}

function mistakeView(mistake: WordedMistake, decisions: Decision[]): MistakeView {
  const { id, aspect, cause, example, wording, steps, students } = mistake;
  const settling = settledBy(mistake, decisions)?.id;
  return {
    ...{ id, aspect, steps, students },
    cause: inert(cause),
    example: example && inert(example),
    wording: wording && linesOf(wording),
    settle: { [wording ? 'accept' : 'waive']: id },
    settledBy: settling,
    stillCosts: settling && describeLosses(stillCosting(mistake)),
  };
}

function linesOf({ expected, actual }: NonNullable<WordedMistake['wording']>): MistakeView['wording'] {
  const rows = differenceRows(expected, actual);
  const without = (other: string): Line => rows.filter(({ side }) => side !== other).flatMap(({ pieces }) => pieces);
  return { expected: without('actual'), actual: without('expected') };
}

function standingOfId(standings: Standing[], id: string): Standing {
  const standing = standings.find(({ member }) => member.student.id === id);
  if (!standing) throw new UsageError(`There is no student ${id} in this class.`);
  return standing;
}

export async function studentView(graded: GradedClass, id: string): Promise<StudentView> {
  const standings = graded.standings();
  const standing = standingOfId(standings, id);
  const { member, attempt, result, told } = standing;
  const { files, problem } = await codeOf(graded, member, attempt);
  const reasons =
    result?.score === null
      ? [result.reason]
      : [...(result ? inWords(result).repairs : []), ...(problem ? [problem] : [])];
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
    cases: casesOf(standing, mistakesIn(standings)),
  };
}

/** The cases that failed before any decision, so that what has been forgiven can still be seen. */
function casesOf({ attempt, result }: Standing, mistakes: Mistake[]): CaseView[] {
  const steps = attempt?.result.steps ?? [];
  const sightings = attempt ? sightingsOf(attempt.result) : [];
  const own = mistakes.flatMap(({ id, shares }) =>
    shares.filter(({ standing }) => standing.attempt === attempt).map((share) => ({ ...share, id })),
  );
  const mistakesShownBy = (seen: Seen): CaseView['mistakes'] =>
    own.filter((share) => share.sightings.includes(seen)).map(({ id }) => ({ id, at: findingInWords(seen).location }));
  return steps.flatMap((step, index) =>
    (step.cases as StoredCase[]).filter(isLost).map((item) => ({
      step: step.id,
      name: item.name,
      hidden: Boolean(item.hidden),
      isSettled: !result?.steps[index]?.cases.some((now) => now.name === item.name && isLost(now)),
      mistakes: sightings.filter((seen) => seen.item === item).flatMap(mistakesShownBy),
      causes: causesIn(item, step).map(({ key }) => key),
      edit: editIn(item),
      html: caseMarkup(caseInWords(item, step)).text,
    })),
  );
}

function editIn({ findings: [first] = [] }: StoredCase): CaseView['edit'] {
  const { edit, lines } = (first && 'why' in first && first.why) || {};
  return edit && lines?.edit && { line: lines.edit.line, before: inert(edit.before), after: inert(edit.after) };
}

async function codeOf(
  { store, facts }: GradedClass,
  { folder }: Member,
  attempt: Attempt | undefined,
): Promise<{ files: SourceView[]; problem?: string }> {
  if (!folder || !attempt) return { files: [] };
  try {
    const submission = await prepareSubmission(store.upload(folder, attempt), facts.outline.programs, parserFor);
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
export async function pairView(graded: GradedClass, a: string, b: string): Promise<PairView> {
  const pair = pairOf(graded.store, a, b);
  const standings = graded.standings();
  const filesOf = async ({ id, work }: { id: string; work: string }): Promise<SourceView[]> => {
    const { member } = standingOfId(standings, id);
    const attempt = member.attempts.find((other) => other.work === work);
    return (await codeOf(graded, member, attempt)).files;
  };
  return { a: await filesOf(pair.a), b: await filesOf(pair.b), matches: pair.matches };
}
