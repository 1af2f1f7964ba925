/** A folder of stepgrade 1.0.0 has results and grades.csv, and no facts. They are taken over once. */
import * as z from 'zod';
import { sum } from '../../core/grade/score.js';
import type { Result } from '../../core/model/result.js';
import { outlineIn } from '../grading/rescore.js';
import { noteAsWritten } from '../publish/sheet-guard.js';
import { rowsOfGrades } from '../sheets/grades.js';
import { contentsOf, foldersIn } from './disk.js';
import { type Ledger, type Marked, type NoResult, unkeptWork } from './facts.js';
import type { Store } from './store.js';

const scores = { score: z.number(), maxScore: z.number() };
const shared = {
  assignment: z.string(),
  student: z.looseObject({ id: z.string(), name: z.string(), late: z.boolean().optional() }),
  // A later result.json says more here. It is derived, and may hold decisions, so it is never read back.
  grading: z.strictObject({ fingerprint: z.string(), run: z.int(), moved: z.unknown().optional() }),
};
const status = z.enum(['passed', 'failed', 'carried', 'skipped', 'error']);
const step = z.looseObject({
  ...scores,
  id: z.string(),
  title: z.string(),
  cases: z.array(z.looseObject({ name: z.string(), status })),
});
const storedSchema = z.union([
  z.looseObject({ ...shared, ...scores, score: z.null(), reason: z.string(), steps: z.tuple([]) }),
  z
    .looseObject({
      ...shared,
      ...scores,
      title: z.string(),
      repairs: z.array(z.string()),
      notes: z.array(z.looseObject({ message: z.string() })),
      steps: z.array(step),
    })
    .refine(({ score, steps }) => score === sum(steps.map((part) => part.score))),
]);

function storedIn(store: Store, folder: string): (Ledger & Marked) | undefined {
  try {
    const text = String(contentsOf(store.path('students', folder, 'result.json')));
    const { student, grading, ...result } = storedSchema.parse(JSON.parse(text));
    const attempts = [{ work: unkeptWork, late: student.late }];
    return { student, attempts, result: result as unknown as Result | NoResult, fingerprint: '', run: grading.run };
  } catch {
    return undefined;
  }
}

export function adoptFirstRelease(store: Store): void {
  if (store.classFacts()) return;
  const found = foldersIn(store.path('students')).flatMap((folder) => {
    const stored = storedIn(store, folder);
    return stored ? [{ folder, ...stored }] : [];
  });
  const newest = found.toSorted((a, b) => b.run - a.run).map(({ result }) => result);
  const model = newest.find(({ score }) => score !== null) ?? newest[0];
  if (!model) return;
  const taken = new Set(store.studentFolders());
  for (const { folder, student, attempts, ...marked } of found.filter((stored) => !taken.has(stored.folder))) {
    store.saveMarked(folder, { work: unkeptWork }, marked);
    store.saveLedger(folder, { student, attempts });
  }

  const sheet = contentsOf(store.path('grades.csv'));
  const rows = rowsOfGrades(sheet);
  const members = found.filter(({ student }) => rows.size === 0 || rows.has(student.id));
  const known = new Set(found.map(({ student }) => student.id));
  const others = [...rows].filter(([id]) => id && !known.has(id));
  const absent = others.filter(([, row]) => row.status === 'missing').map(([id, { name = '' }]) => ({ id, name }));
  // Whoever has a row and no sound result keeps the row, with no score and the reason.
  const lost = others.filter(([id, row]) => row.status !== 'missing' && foldersIn(store.path('students')).includes(id));
  for (const [id, { name = '' }] of lost) {
    const reason = 'The stored result is damaged. Grade this work again.';
    const { assignment, maxScore } = model;
    const result: NoResult = { format: 1, assignment, score: null, maxScore, reason, fault: 'set-up', steps: [] };
    store.saveMarked(id, { work: unkeptWork }, { result, fingerprint: '', run: 0 });
    store.saveLedger(id, { student: { id, name }, attempts: [{ work: unkeptWork }] });
  }
  const isAsWritten = ({ student, result }: Ledger & Marked): boolean => {
    const note = result.score === null ? result.reason : result.repairs.join(' ');
    const cells = [student.id, student.name, result.score ?? '', result.maxScore];
    const steps = model.steps.map((_, index) => result.steps[index]?.score ?? '');
    const last = [result.score === null ? 'ungradable' : 'graded', student.late ? 'late' : '', note];
    return Object.values(rows.get(student.id) ?? {}).join() === [...cells, ...steps, ...last].join();
  };
  if (sheet && members.every(isAsWritten) && others.every(([, row]) => row.status === 'missing' && !row.score))
    noteAsWritten(store, 'grades.csv', sheet);
  store.write('class', {
    outline: outlineIn(model),
    members: [...members.map(({ folder }) => folder), ...lost.map(([id]) => id)],
    absent,
  });
}
