/** A grade folder made from given verdicts, for tests that need a class and no program. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf, textFile } from '../core/model/file.js';
import type { GradedCase, GradedFinding } from '../core/model/graded.js';
import { parseAssignment } from '../core/spec/parse.js';
import { type Attempt, outlineOf, type StoredResult } from '../course/folder/facts.js';
import { Store } from '../course/folder/store.js';
import { rescore } from '../course/grading/rescore.js';
import { digest } from '../host/system/cache.js';
import { scratch } from './scratch.js';

export interface Handed extends Partial<Attempt> {
  source?: string;
  /** By the case's name. */
  fails?: Record<string, Partial<GradedCase>>;
}

export const slip = (actual: string, id = 1): GradedFinding => ({
  ...{ kind: 'output', aspect: 'wording', turn: 0, specTurn: 0, offset: 0, expected: 'Total', actual },
  location: { file: 'lab.py', line: 2 },
  slip: {
    id,
    key: `key of ${actual}`,
    expected: 'Total',
    actual,
    edit: ['Total', actual],
    anchors: [['total']],
    offset: 0,
    places: [],
  },
});
/** A broken rule is worded as its spec has it. */
export const fault = (name: string): GradedFinding => ({
  kind: 'rule',
  aspect: 'logic',
  name,
  message: `It ${name}.`,
  breaches: [{}],
});
export const failing = (...findings: GradedFinding[]): Partial<GradedCase> => ({ findings, complete: true });

const specOf = (path: string, data: object) => ({
  path,
  shownAs: path,
  data: bytesOf(JSON.stringify({ format: 1, ...data })),
});
const stepOf = (step: string, points: number, names: string[]) =>
  specOf(`${step}.yaml`, {
    step,
    title: step,
    points,
    cases: names.map((name) => ({ name, transcript: 'Total\n', hidden: name === 'secret' })),
  });

/** 100 points, and 2 for each slip. Step A has 40, in a1 and a2. Step B has 60, in b1, b2 and the hidden `secret`. */
const outline = outlineOf(
  parseAssignment(
    '/lab',
    specOf('assignment.yaml', { title: 'Lab', slipCost: 2, programs: [{ language: 'python', main: 'lab.py' }] }),
    [stepOf('A', 40, ['a1', 'a2']), stepOf('B', 60, ['b1', 'b2', 'secret'])],
    { file: () => undefined, folder: () => undefined },
  ),
);

function resultOf({ fails = {} }: Handed): StoredResult {
  const steps = outline.steps.map(({ id, title, cases }) => ({
    ...{ id, title, score: 0, maxScore: 0, language: 'python', command: 'lab.py' },
    cases: cases.map(
      ({ name, hidden }): GradedCase => ({
        name,
        status: fails[name] ? 'failed' : 'passed',
        ...fails[name],
        ...(hidden && { hidden }),
      }),
    ),
  }));
  const facts = { assignment: 'lab', title: 'Lab', language: 'python', seed: 1, durationMs: 1, score: 0, maxScore: 0 };
  return rescore({ format: 1, sandbox: 'none', ...facts, repairs: [], notes: [], steps }, outline);
}

/** A student with no attempts is on the roster only. Given a `folder`, it is as if that were graded again. */
export function gradeFolder(students: Record<string, Handed[]>, folder = scratch()): string {
  const store = new Store(folder);
  const ids = Object.keys(students);
  const members = ids.filter((id) => students[id]?.length);
  for (const id of members) {
    const attempts = (students[id] ?? []).map((handed) => {
      const { source = 'x = 1\nprint("Total")\n', fails, ...rest } = handed;
      const attempt = { ...rest, work: digest(source, JSON.stringify(fails ?? {})) };
      store.saveUpload(id, attempt, { files: [textFile('lab.py', source)], repairs: [] });
      store.saveMarked(id, attempt, { result: resultOf(handed), fingerprint: '', run: 1 });
      return attempt;
    });
    store.saveLedger(id, { student: { id, name: id }, attempts });
  }
  const absent = ids.filter((id) => !students[id]?.length).map((id) => ({ id, name: id }));
  store.write('class', { outline, members, absent, zone: 'UTC' });
  writeFileSync(
    join(folder, '.stepgrade.json'),
    JSON.stringify({ format: 1, assignment: 'lab', run: 1, finished: true }),
  );
  return folder;
}
