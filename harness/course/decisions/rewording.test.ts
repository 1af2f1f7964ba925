import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { faultySamples, replaySample, storedRecordings } from '../../../fixtures/recorded.js';
import * as causes from '../../core/feedback/causes/index.js';
import { explain } from '../../core/feedback/explain.js';
import * as failures from '../../core/feedback/failures.js';
import { hints } from '../../core/feedback/hints/index.js';
import * as repairs from '../../core/feedback/repairs.js';
import * as slips from '../../core/feedback/slips.js';
import { problemsOf } from '../../core/report/problems.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { languages } from '../../languages/index.js';
import { applyClassWide } from './class-wide.js';
import { mistakesOf, studentsOf } from './mistakes.js';
import { resolveEntry } from './resolve.js';
import { decisionsIn } from './schema.js';

/** Makes every sentence the same word, so that nothing can be told apart by what is said of it. */
function reword() {
  const ofLanguages = Object.values(languages).flatMap(({ notes = {}, styleMessages = {} }) => [notes, styleMessages]);
  const sayers = [
    ...[...new Set([failures, slips, repairs, hints, ...ofLanguages])].flatMap((owner) =>
      Object.keys(owner).map((name) => [owner, name]),
    ),
    ...Object.values(languages).flatMap((language) => (language.advise ? [[language, 'advise']] : [])),
    [causes, 'describeWhy'],
  ];
  for (const [owner, name] of sayers) {
    const say = owner[name];
    vi.spyOn(owner, name).mockImplementation((...args) => {
      const said = say(...args);
      return said && (typeof said === 'string' ? 'Hm' : { ...said, message: 'Hm', cause: 'Hm' });
    });
  }
}

const stored = storedRecordings();
const outline = await loadAssignment('guessing-game');

async function gradeClass() {
  const students = [];
  for (const sample of faultySamples()) students.push({ id: sample.name, ...(await replaySample(sample, stored)) });
  const standings = students.map(({ id, graded }) => ({ member: { student: { id } }, attempt: { result: graded } }));
  return { students, standings, mistakes: mistakesOf(standings) };
}

const sentencesIn = ({ steps, notes, repairs }) => [
  ...steps.flatMap(({ cases }) => cases.flatMap(({ findings = [] }) => findings)).flatMap((f) => [f.message, f.cause]),
  ...notes.map(({ message }) => message),
  ...repairs,
];

const before = await gradeClass();
const waivers = before.mistakes.map(({ id }) => decisionsIn(resolveEntry({ waive: id }, outline, before.standings)));
reword();
const after = await gradeClass().finally(vi.restoreAllMocks);
afterEach(() => vi.restoreAllMocks());

test('every sentence was reworded', () => {
  const distinct = ({ students }) => new Set(students.flatMap(({ result }) => sentencesIn(result)));
  expect(distinct(before).size).toBeGreaterThan(30);
  expect([...distinct(after)].filter((sentence) => !/^Hm( Hm)?$/.test(sentence))).toEqual([]);
});

test('no grade moves', () => {
  const grades = ({ students }) => students.map(({ graded }) => ({ ...graded, durationMs: 0 }));
  expect(grades(after)).toEqual(grades(before));
});

test("no group moves, in a student's report or in the class's list", () => {
  const reported = ({ result }) =>
    Object.values(problemsOf(result)).map((problems) =>
      problems.map(({ item, count, steps }) => [item.name, item.hint, item.location, count, steps]),
    );
  const groups = ({ students, mistakes }) => [
    students.map(reported),
    mistakes.map((mistake) => [mistake.id, studentsOf(mistake)]),
  ];
  expect(groups(after)).toEqual(groups(before));
});

test('a waiver that was made before gives the same scores', () => {
  const scoresUnder = ({ students }, decisions) =>
    students.map(({ graded }) => applyClassWide(graded, outline, decisions).result.score);
  const expected = waivers.map((waiver) => scoresUnder(before, waiver));
  expect(new Set(expected.map(String)).size).toBeGreaterThan(10);
  reword();
  expect(waivers.map((waiver) => scoresUnder(after, waiver))).toEqual(expected);
});

test('a grade is small JSON with no sentence of ours, and is worded the same once it has been stored', () => {
  const ofSpec = new Set(outline.steps.flatMap(({ cases }) => cases.map(({ rule }) => rule?.message)));
  for (const { graded, result } of before.students) {
    const json = JSON.stringify(graded);
    expect(explain(JSON.parse(json))).toEqual(result);
    const ours = sentencesIn(result).filter((sentence) => !ofSpec.has(sentence));
    expect(ours.filter((sentence) => json.includes(JSON.stringify(sentence)))).toEqual([]);
    expect(gzipSync(json).length).toBeLessThan(20_000);
  }
});
