/** Whatever adjustments.yaml holds, it gives decisions that can be used, or is refused with its line. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { bytesOf } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import { damage, fuzz, soup } from '../../testing/fuzz.js';
import { policyOf } from './decision.js';
import { describe } from './describe.js';
import { parseDecisions } from './file.js';
import { daysLate, penaltyFor } from './late.js';
import { entryKeys } from './schema.js';

function holds(data) {
  let decisions = [];
  try {
    ({ decisions } = parseDecisions('a.yaml', data));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    expect(error.message).toMatch(/^a\.yaml:\d+: /);
  }
  for (const decision of decisions) {
    expect(describe(decision)).not.toMatch(/^$|NaN|undefined/);
    const policy = policyOf([decision]);
    if (policy) expect(penaltyFor(policy, daysLate(policy, '2031-03-09T12:00Z', 'UTC'), 100)).toBeGreaterThanOrEqual(0);
  }
}

const values =
  `s1|7.5|+2|-1|1e3|10%|10 %|15m|2 h|true|best|none|null|""|2031-03-04|2031-02-30|2031-03-04T24:00|2031-03-04 09:30+0530|
[]|{}|[a]|*x|&x [*x]|&y {*y : 1}|!!binary YQ==|!!set {a}|!!timestamp 2031-03-04|.nan`.split(/\|\n?/);
const pair = fc.tuple(fc.constantFrom(...entryKeys, '__proto__', '<<'), fc.constantFrom(...values));
const entry = fc
  .tuple(fc.constantFrom('student: s1', 'due: 2031-03-04', 'why: a'), fc.array(pair, { minLength: 1, maxLength: 2 }))
  .map(([first, pairs]) => `  - ${[first, ...pairs.map((both) => both.join(': '))].join('\n    ')}\n`);
const sound = `decisions:
  - {student: s1, score: 7.5, why: "Shown in the lab"}
  - due: 2031-03-04T23:59-05:00
    grace: 15m
    perDay: 10%
`;
const pieces = ['decisions:', '\n', '  ', '- ', ': ', '? ', '[', ']', '{', '}', ',', '"', '#', '---', '|', ...values];

fuzz('any keys and values', 300, entry, (text) => holds(bytesOf(`decisions:\n${text}`)));
fuzz('any text', 300, soup(pieces), (text) => holds(bytesOf(text)));
fuzz('any damage', 300, damage, (edit) => holds(edit(bytesOf(sound))));
