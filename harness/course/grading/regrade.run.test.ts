import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { seeded } from '../../core/support/random.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { withGrader } from '../../host/grading/check.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { fingerprintOf } from '../fingerprint.js';
import { Store } from '../folder/store.js';
import { gradeStudent } from './grade-student.js';
import { replaying } from './replaying.js';
import { takeIn } from './take-in.js';

const source = (body, prompt) =>
  `def double(n):\n    return ${body}\nif __name__ == "__main__":\n    print("Twice:", double(int(input("${prompt}"))))\n`;
const sources = {
  right: source('2 * n', 'Number: '),
  slip: source('2 * n', 'number: '),
  wrong: source('n + 2', 'Number: '),
};

/** What each setting may be. Only the last three change what a program is given. */
const choices = {
  points: [4, 7.5, 0],
  weight: [1, 3],
  slipCost: [1, 0.5, undefined],
  hint: ['Multiply.', 'Not add.'],
  comment: ['', '# A remark.\n'],
  prompt: ['Number: ', 'number: '],
  returns: [6, 5],
  typed: [4, 2, 9],
  argument: [3, 2],
  reference: ['2 * n', 'n + n'],
};

function writeSpec(lab, { points, weight, slipCost, hint, comment, prompt, returns, typed, argument, reference }) {
  const write = (name, data) => writeFileSync(join(lab, name), `${comment}${JSON.stringify({ format: 1, ...data })}`);
  const programs = [{ language: 'python', main: 'lab.py' }];
  write('assignment.yaml', {
    title: 'Lab',
    programs,
    slipCost,
    followThrough: true,
    reference: { solution: 'lab.py' },
  });
  const calls = [
    { name: 'one', call: `double(${argument})`, returns, hint, weight },
    { name: 'two', call: 'double(2)', returns: 4 },
  ];
  write('a.yaml', { step: 'A', title: 'Double', points, cases: calls });
  const transcript = (n) => `${prompt}<<${n}>>\nTwice: ${2 * n}\n`;
  const whole = [
    { name: 'shown', transcript: transcript(typed) },
    { name: 'hidden', hidden: true, transcript: transcript(typed + 1) },
  ];
  write('b.yaml', { step: 'B', title: 'Whole', points: 6, cases: whole });
  writeFileSync(join(lab, 'lab.py'), source(reference, 'Number: '));
}

testWith('python3')('after any change to the spec, a regrade gives the results of a fresh run', async () => {
  const [lab, store, random, options] = [
    scratch(),
    new Store(scratch()),
    seeded('regrade'),
    { sandbox: 'off', jobs: 1 },
  ];
  const settings = Object.fromEntries(Object.entries(choices).map(([key, [first]]) => [key, first]));
  const keys = Object.keys(choices);
  const seen = { rescored: 0, replayed: 0, ran: 0 };
  for (const [round, key] of ['comment', ...keys, ...keys.slice(0, 6).map(() => keys[random(keys.length)])].entries()) {
    const others = choices[key].filter((choice) => choice !== settings[key]);
    settings[key] = others[random(others.length)];
    writeSpec(lab, settings);
    const assignment = await loadAssignment(lab);
    const counts = { ran: 0, replayed: 0 };
    await withGrader(assignment, options, async (grader) => {
      const backend = { grade: await replaying(grader, options) };
      const setting = {
        assignment,
        fingerprint: await fingerprintOf(assignment, options),
        store,
        backend,
        run: round,
        counts,
      };
      for (const [id, text] of Object.entries(sources)) {
        const files = [textFile('lab.py', text)];
        const handedIn = [{ upload: async () => ({ files, repairs: [] }) }];
        const kept = round > 0 ? store.ledger(id) : undefined;
        const candidate = { student: { id, name: id }, folder: id, kept, handedIn };
        const { taken } = await takeIn(
          [candidate],
          store,
          { as: 'whole', run: round, zone: 'UTC' },
          { times: new Map() },
        );
        await gradeStudent(taken[0], setting);
        const fresh = await grader.grade({ program: assignment.programs[0], files, repairs: [] });
        const { result } = store.member(id).attempts[0];
        expect({ ...result, durationMs: 0 }, `${key} in round ${round}`).toEqual({ ...fresh, durationMs: 0 });
      }
    });
    if (round > 0 && ['weight', 'comment', 'hint'].includes(key)) expect(counts.ran, key).toBe(0);
    seen[counts.ran > 0 ? 'ran' : counts.replayed > 0 ? 'replayed' : 'rescored']++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(1);
});
