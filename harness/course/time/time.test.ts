import { expect, test } from 'vitest';
import { daysLate } from '../decisions/late.js';
import { zoneFlag } from './clock.js';
import { readTime } from './typed.js';

test.each([
  ['2031-3-4 9:00', '2031-03-04T09:00'],
  ['2031/03/04', '2031-03-04T23:59:59'],
  ['20310304T0900', '2031-03-04T09:00'],
  ['2031-03-04 11:59 PM', '2031-03-04T23:59'],
  ['2031-03-04 12:05\u202fa.m.', '2031-03-04T00:05'],
  ['11:59 PM on March 4th, 2031', '2031-03-04T23:59'],
  ['Tuesday, 4 March 2031, 2:59 PM', '2031-03-04T14:59'],
  ['04-Mar-2031 noon', '2031-03-04T12:00'],
  ['Sept. 4 2031 at 5pm', '2031-09-04T17:00'],
  ['13.03.2031 18.30', '2031-03-13T18:30'],
  ['3/13/2031', '2031-03-13T23:59:59'],
  ['3/3/2031', '2031-03-03T23:59:59'],
  ['Tue 03/04/2031', '2031-03-04T23:59:59'],
  ['2031-03-04 09:30+0530', '2031-03-04T09:30+05:30'],
  ['2031-03-04T10:00:00.123Z', '2031-03-04T10:00:00.123Z'],
  ['2031-03-04T24:00', '2031-03-04T24:00'],
  ['2031-07-04 9:00 America/New_York', '2031-07-04T09:00-04:00'],
])('%s is %s', (typed, time) => {
  expect(readTime(typed)).toEqual({ time });
  expect(readTime(time)).toEqual({ time });
});

test.each([
  ['03/04/2031', 'could be 2031-04-03 or 2031-03-04'],
  ['Monday, 4 March 2031', 'wrong day of the week'],
  ['2031-03-04 9:00 CST', 'letters that can mean several'],
  ...['13/03/31', '11:59 PM', 'March 4', '2031-02-30', '2031-03-04 9', '2031-03-04 25:00', '2031-03-04 13:00 AM'].map(
    (typed) => [typed, 'Give a time'],
  ),
  ['2031-03-04 midnight', 'Give a time'],
])('%s is refused', (typed, problem) => {
  expect(readTime(typed)).toEqual({ problem: expect.stringContaining(problem) });
});

test('a zone is a name that says when the clocks change', () => {
  expect(['america/new_york', 'utc', undefined].map(zoneFlag)).toEqual(['America/New_York', 'UTC', undefined]);
  for (const name of ['CST', 'Mars/Base', '']) expect(() => zoneFlag(name)).toThrow('is not a time zone');
});

test.each([
  ['within the due minute', '2031-03-04T23:59', undefined, '2031-03-04T23:59:30', 0],
  ['just after it', '2031-03-04T23:59', undefined, '2031-03-05T00:00', 1],
  ['after 24:00', '2031-03-04T24:00', undefined, '2031-03-05T00:01', 1],
  ['in the last minute of the first day', '2031-03-04T23:59', undefined, '2031-03-05T23:59:59', 1],
  ['on time, though the next day in UTC', '2031-03-04T23:59', undefined, '2031-03-05T04:59Z', 0],
  ['in the 25th hour of a long day', '2031-11-01T23:59', undefined, '2031-11-02T23:30', 1],
  ['24 hours on, after a short day', '2031-03-08T23:59', undefined, '2031-03-10T00:30', 2],
  ['within a day of grace of 25 hours', '2031-11-01T23:59', '1d', '2031-11-02T23:30', 0],
  ['within 3 real hours of grace', '2031-03-08T23:59', '3h', '2031-03-09T03:30', 0],
])('work that comes %s', (_, due, grace, time, days) => {
  expect(daysLate({ due, grace }, time, 'America/New_York')).toBe(days);
});
