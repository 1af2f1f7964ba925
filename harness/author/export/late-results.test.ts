import { expect, test } from 'vitest';
import { gradescopeNotice } from '../../core/report/gradescope.js';
import { latePolicyOf } from './gradescope.js';
import { withLatePolicy } from './late-results.js';

const results = {
  score: 45,
  output: 'Lab',
  extra_data: { graded: true },
  tests: [{ max_score: 20 }, { max_score: 30 }],
};
const policy = { grace: '15m', perDay: '10%', cap: '30%', zone: 'America/Los_Angeles' };
const on = (day, clock = '23:00:00') => `2031-03-${day}T${clock}.000000-08:00`;
const metadata = (handedIn, ...own) => ({
  created_at: handedIn,
  assignment: { due_date: on('04'), late_due_date: on('20'), total_points: '70.0' },
  users: own.map((due) => ({ name: 'student-01', ...(due && { assignment: { due_date: due } }) })),
});

test.each([
  ['on time', metadata(on('03'), undefined), {}, 45],
  ['at the end of the grace period', metadata(on('04', '23:15:59')), {}, 45],
  ['just after it', metadata(on('04', '23:16:00')), {}, 40],
  ['on time in another zone', metadata('2031-03-05T07:00:00Z'), {}, 45],
  ['two days late', metadata(on('06')), {}, 35],
  ['beyond the cap', metadata(on('19')), {}, 30],
  ['later than it has points for', metadata(on('19')), { cap: undefined }, 0],
  ['a day after an extension', metadata(on('07'), on('06')), {}, 40],
  ["after an extension that the class's time has passed", metadata(on('04'), on('03')), {}, 45],
  ['after an extension that --due has passed', metadata(on('07'), on('06')), { due: on('08') }, 45],
  ['one day of 25 hours late', metadata('2031-11-02T23:30:00-08:00'), { due: '2031-11-01T23:59' }, 40],
  ["within one member's extension", metadata(on('06'), on('04'), on('06'), undefined), {}, 45],
  ['within --due', metadata(on('06'), on('04')), { due: on('06') }, 45],
  ['after --due, within an extension', metadata(on('08'), on('08')), { due: on('06') }, 45],
])('work that is %s', (_, given, terms, score) => {
  const late = withLatePolicy(results, { ...policy, ...terms }, given);
  expect(late).toMatchObject({ score, tests: results.tests, extra_data: { late_penalty: 45 - score } });
  expect(late.output.includes('late, which costs')).toBe(score < 45);
});

test.each([undefined, [], metadata('yesterday'), { created_at: on('06'), assignment: { due_date: null } }])(
  'times that are not there take nothing off, and the output says so (%#)',
  (given) => {
    expect(withLatePolicy(results, policy, given)).toMatchObject({
      score: 45,
      output: expect.stringMatching(/^The late policy was not applied/),
      extra_data: { late_penalty: null },
    });
  },
);

test('no grade stays no grade', () => {
  const notice = JSON.parse(gradescopeNotice('A PDF.'));
  expect(withLatePolicy(notice, policy, metadata(on('06')))).toEqual(notice);
});

test('the flags are read as adjust reads them', () => {
  expect(latePolicyOf({})).toBeUndefined();
  expect(latePolicyOf(policy)).toEqual(policy);
  expect(latePolicyOf({ perDay: '2', due: '2031-03-04' }).due).toBe('2031-03-04T23:59:59');
  expect(() => latePolicyOf({ perDay: 'lots' })).toThrow(/^--per-day: Give points/);
  expect(() => latePolicyOf({ grace: '15m' })).toThrow('needs --per-day');
});
