/** An entry of adjustments.yaml, as `adjust` and `review` give it too: keys with text, for one decision or several. */
import * as z from 'zod';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf } from '../../core/support/text.js';
import { readTime, timeAdvice } from '../time/typed.js';
import type { Decision } from './decision.js';

const text = z.string('Give some text.').trim().min(1, 'Give some text.');
const matching = (pattern: RegExp, advice: string): z.ZodString => z.string(advice).trim().regex(pattern, advice);
const points = matching(/^\d{1,6}(\.\d\d?)?$/, 'Give points with at most two decimals, such as 7.5.');
const amount = matching(
  /^(\d{1,6}(\.\d\d?)? ?%?|none)$/,
  'Give points, such as 5, or a share of the maximum, such as 10%.',
);
const timeSchema = z.string(timeAdvice).transform((typed, context) => {
  const { time, problem } = readTime(typed);
  if (problem) context.addIssue(problem);
  return time ?? z.NEVER;
});

/** Each key that decides something, and those that may stand beside it. */
const ofStudent = {
  score: points,
  change: matching(/^[+-]?\d{1,6}(\.\d\d?)?$/, 'Give points to add or take away, such as +2 or -1.5.'),
  comment: text,
  excuse: matching(/^(true|false)$/i, 'Give true or false.').toLowerCase(),
  extend: timeSchema,
  handedIn: timeSchema,
  attempt: matching(/^[1-9]\d{0,3}$/, 'Give the number of an attempt, from 1.'),
};
const ofClass = {
  due: timeSchema,
  attempts: z.enum(['latest', 'best'], 'Give latest or best.'),
  accept: text,
  waive: text,
  drop: text,
};
const fields = z
  .strictObject({
    student: text,
    step: text,
    ...ofStudent,
    ...ofClass,
    grace: matching(/^(\d{1,5} ?[mhd]|none)$/, 'Give minutes, hours or days, such as 15m, 2h or 1d.'),
    perDay: amount,
    cap: amount,
    /** For `accept`: an example of the wording, for whoever reads the file. */
    wording: text,
    /** For `waive`: the signs that it covers. With none, it covers all that have its words. */
    covers: text,
    /** For `waive`, from 1.1.0: the digests of the messages that it covers. */
    only: text,
    why: z
      .string('Give some text.')
      .trim()
      .nullable()
      .transform((why) => why || undefined),
    at: timeSchema,
    /** The student's files when it was decided. */
    work: text,
  })
  .partial();

export type Entry = z.infer<typeof fields>;
export const entryKeys = Object.keys(fields.shape) as (keyof Entry)[];

export interface Objection {
  key?: string | undefined;
  message: string;
}

/** Gives the entry with its keys in their usual order, or what is wrong with it. */
export function parseEntry(data: unknown): Entry | { objection: Objection } {
  const parsed = fields.safeParse(data);
  const [issue] = parsed.error?.issues ?? [];
  const unknown = issue?.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  if (unknown)
    return { objection: { key: unknown, message: `There is no such key.${didYouMean(unknown, entryKeys)}` } };
  if (issue?.path.length === 0)
    return { objection: { message: 'A decision has keys, such as student, score and why.' } };
  if (issue) return { objection: { key: String(issue.path[0]), message: issue.message } };
  const objection = objectionTo(parsed.data as Entry);
  return objection ? { objection } : (parsed.data as Entry);
}

function objectionTo(entry: Entry): Objection | undefined {
  const given = (keys: string[]): string[] => keys.filter((key) => entry[key as keyof Entry] !== undefined);
  const [[personal], [general, another]] = [given(Object.keys(ofStudent)), given(Object.keys(ofClass))];
  const [ofPolicy] = given(['grace', 'perDay', 'cap']);
  const all = listOf([...Object.keys(ofStudent), ...Object.keys(ofClass)], 'or');
  const rules: [unknown, string | undefined, string][] = [
    [ofPolicy && !entry.due, ofPolicy, 'A late policy needs a due time.'],
    [!personal && !general, undefined, `This decides nothing. Give one of ${all}.`],
    [personal && !entry.student, personal, 'This is about one student. Say which.'],
    [general && entry.student, general, 'This is for everyone, so it takes no student.'],
    [another, another, `This and ${general} are two decisions. Make them one at a time.`],
    [entry.score && entry.change, 'change', 'Give a score or a change, and not both.'],
    [entry.drop && !entry.step, 'drop', 'Say which step has this case.'],
    [
      entry.step && given(['score', 'change', 'drop', 'waive']).length === 0,
      'step',
      'A step goes with score, change, drop or waive.',
    ],
  ];
  const [, key, message] = rules.find(([isBroken]) => isBroken) ?? [];
  return message === undefined ? undefined : { key, message };
}

/** What an entry decides. It has been through `parseEntry`, so each key has those that it needs beside it. */
export function decisionsIn(entry: Entry, id = ''): Decision[] {
  const { student = '', step, work, why, at, score, change, comment, excuse, extend, handedIn, attempt } = entry;
  const { due, grace, perDay, cap, attempts, accept, wording, waive, covers, only, drop } = entry;
  const made = { id, why, at };
  const own = { ...made, student, work };
  const decisions: (Decision | '' | undefined)[] = [
    score && { ...own, kind: 'score', points: Number(score), step },
    change && { ...own, kind: 'change', points: Number(change), step },
    excuse && { ...own, kind: 'excuse', isExcused: excuse === 'true' },
    extend && { ...own, kind: 'extend', until: extend },
    handedIn && { ...own, kind: 'handedIn', time: handedIn },
    attempt && { ...own, kind: 'attempt', number: Number(attempt) },
    comment && { ...own, kind: 'comment', text: comment },
    due && { ...made, kind: 'late', terms: { due, grace, perDay, cap } },
    attempts && { ...made, kind: 'attempts', which: attempts },
    accept && { ...made, kind: 'accept', line: accept, wording },
    waive && { ...made, kind: 'waive', step, signs: covers?.split(/\s+/), words: waive, only, learnt: [] },
    drop && { ...made, kind: 'drop', step: step as string, name: drop },
  ];
  return decisions.flatMap((decision) => decision || []);
}
