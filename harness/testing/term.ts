/** A grade folder that `grade` and `adjust` work on in this process. A program is the list of the words that it knows. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../core/model/file.js';
import { moduleRunner } from '../core/play/module-runner.js';
import type { Backend } from '../course/backend.js';
import { GradedClass } from '../course/decisions/graded-class.js';
import { type GradeRequest, gradeClass } from '../course/grading/grade-class.js';
import { summaryOf } from '../course/grading/summary.js';
import { loadAssignment } from '../host/files/load-assignment.js';
import { gradesIn } from './classes.js';
import { gradedOf } from './in-memory.js';
import { scratch } from './scratch.js';

export interface Lab {
  folder?: string;
  title?: string;
  main?: string;
  /** Each step's points, and the word that its one case wants. */
  steps?: Record<string, [number, string]>;
  /** The points and the items of each step that is marked by hand. */
  rubric?: Record<string, [number, object[]]>;
}

export function labOf({ folder = 'lab', title = 'Lab 1', main = 'main.py', steps, rubric = {} }: Lab = {}): string {
  const lab = join(scratch(), folder);
  mkdirSync(lab);
  const write = (name: string, data: object): void =>
    writeFileSync(join(lab, name), JSON.stringify({ format: 1, ...data }));
  write('assignment.yaml', { title, programs: [{ language: 'python', main }] });
  for (const [step, [points, word]] of Object.entries(steps ?? { A: [6, 'a'], B: [4, 'b'] }))
    write(`${step}.yaml`, { step, title: step, points, cases: [{ name: word, transcript: `<<${word}>>\nknown\n` }] });
  for (const [step, [points, items]] of Object.entries(rubric))
    write(`${step}.yaml`, { step, title: step, points, rubric: items });
  return lab;
}

async function inMemory({ assignment, options }: GradeRequest): Promise<Backend> {
  const grade: Backend['grade'] = async ({ submission }) => {
    const words = submission.files.flatMap(({ data }) => textOf(data).split(/\s+/));
    const programs = assignment.programs.map((program) => ({ ...program, main: 'main' }));
    const runner = moduleRunner((io) => ({
      main: async () => io.print(words.includes(await io.ask()) ? 'known\n' : '0\n'),
    }));
    const result = await gradedOf({ ...assignment, programs }, runner);
    return { result: { ...result, seed: options.seed ?? result.seed }, counts: { ran: 1, replayed: 0 } };
  };
  return { concurrency: 1, grade, close: async () => {} };
}

export class Term {
  lab = labOf();

  constructor(readonly out = scratch()) {}

  /** Gives what the command prints. `input` is a path, or the files of a folder. */
  async grade(input?: string | Record<string, string>, flags: Partial<GradeRequest> = {}): Promise<string> {
    const assignment = await loadAssignment(this.lab);
    const path = typeof input === 'object' ? scratch(input) : input;
    const request: GradeRequest = { assignment, options: { sandbox: 'off' }, out: this.out, input: path, ...flags };
    return summaryOf(await gradeClass(request, { say() {}, begin: () => () => {} }, inMemory)).join('\n');
  }

  /** One student's file, with --add and --student. */
  add(student: string, source: string, time?: string): Promise<string> {
    return this.grade(join(scratch({ 'main.py': source }), 'main.py'), { add: true, student, time });
  }

  open(): Promise<GradedClass> {
    return GradedClass.open(this.out);
  }

  async decide(entry: object): ReturnType<GradedClass['decide']> {
    return (await this.open()).decide(entry);
  }

  /** These cells of each row of grades.csv. */
  sheet(...columns: string[]): string[] {
    return gradesIn(this.out).map((row) =>
      columns
        .map((column) => row[column])
        .join(' ')
        .trim(),
    );
  }
}

/** Does `work` as a machine in another zone would. */
export async function inZone<T>(zone: string, work: () => Promise<T>): Promise<T> {
  const { TZ } = process.env;
  process.env.TZ = zone;
  try {
    return await work();
  } finally {
    if (TZ === undefined) delete process.env.TZ;
    else process.env.TZ = TZ;
  }
}
