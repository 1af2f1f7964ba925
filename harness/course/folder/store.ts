import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repair, Upload } from '../../core/model/submission.js';
import { UsageError } from '../../core/support/errors.js';
import { typedPath } from '../../host/system/typed-path.js';
import { contentsOf, foldersIn, put } from './disk.js';
import {
  type Attempt,
  type ClassFacts,
  type Ledger,
  type Marked,
  type Member,
  type StoredClass,
  unkeptWork,
} from './facts.js';
import { withSheetsInUtf8 } from './old-sheets.js';
import { type PackedFile, pack, seal, unpack, unseal } from './sealed.js';

/** Reads and writes the facts of a grade folder. Nothing that is damaged is ever given back. */
export class Store {
  constructor(
    readonly folder: string,
    private readonly factsFolder = 'facts',
  ) {}

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** A file of facts/, by its name there. */
  read<T>(name: string): T | undefined {
    return unseal<T>(name.normalize(), contentsOf(this.pathOf(name)));
  }

  write(name: string, value: unknown, flush = false): void {
    put(this.pathOf(name), seal(name.normalize(), value), flush);
  }

  classFacts(): StoredClass | undefined {
    const facts = this.read<StoredClass>('class');
    return facts && withSheetsInUtf8(facts);
  }

  /** The folders of all who have ever been graded here. */
  studentFolders(): string[] {
    return foldersIn(this.path('facts', 'students')).filter((name) =>
      existsSync(this.pathOf(`students/${name}/attempts`)),
    );
  }

  ledger(student: string): Ledger {
    const name = `students/${student}/attempts`;
    const ledger = this.read<Ledger>(name);
    if (ledger) return ledger;
    throw new UsageError(
      `${this.pathOf(name)} is damaged. Restore it from a backup, or delete it and grade that student's work again with --add.`,
    );
  }

  saveLedger(student: string, ledger: Ledger): void {
    this.write(`students/${student}/attempts`, ledger);
  }

  marked(student: string, { work }: Attempt): Marked | undefined {
    return this.read(`students/${student}/${work}.result`);
  }

  saveMarked(student: string, { work }: Attempt, marked: Marked): void {
    this.write(`students/${student}/${work}.result`, marked);
  }

  /** The files as they were handed in, with archives opened. */
  keptUpload(student: string, { work }: Attempt): Upload | undefined {
    const kept = this.read<{ files: PackedFile[]; repairs: (Repair | string)[] }>(`students/${student}/${work}.files`);
    // 1.1.0 kept sentences.
    const asData = (repair: Repair | string): Repair =>
      typeof repair === 'string' ? { kind: 'worded', text: repair } : repair;
    return kept && { files: unpack(kept.files), repairs: kept.repairs.map(asData) };
  }

  upload(student: string, attempt: Attempt): Upload {
    const kept = this.keptUpload(student, attempt);
    if (kept) return kept;
    const { work, refusal } = attempt;
    const name = `students/${student}/${work}.files`;
    const problem = work === unkeptWork ? 'stepgrade 1.0.0 kept no files.' : `${this.pathOf(name)} is damaged.`;
    throw new UsageError(refusal ?? `${problem} Give the download that has this work to "stepgrade grade" with --add.`);
  }

  saveUpload(student: string, { work }: Attempt, upload: Upload): void {
    const name = `students/${student}/${work}.files`;
    if (!this.read(name)) this.write(name, { ...upload, files: pack(upload.files) });
  }

  /** They stay sealed until they reach the process that grades. */
  recordings(student: string, { work }: Attempt): Uint8Array | undefined {
    return contentsOf(this.pathOf(`students/${student}/${work}.recordings`));
  }

  saveRecordings(student: string, { work }: Attempt, sealed: Uint8Array): void {
    put(this.pathOf(`students/${student}/${work}.recordings`), sealed);
  }

  member(folder: string): Member {
    const { student, attempts } = this.ledger(folder);
    const withResult = (attempt: Attempt): Attempt & Marked => {
      const marked = this.marked(folder, attempt);
      if (!marked) throw this.damaged(`students/${folder}/${attempt.work}.result`);
      return { ...attempt, ...marked };
    };
    return { student, folder, attempts: attempts.map(withResult) };
  }

  /** Everyone who has a row, read one at a time. */
  *members({ members, absent, groups = [] }: ClassFacts): Generator<Member> {
    const inGroup = new Map(groups.map((group) => [group.id, group.members]));
    for (const folder of members) {
      const member = this.member(folder);
      yield { ...member, members: inGroup.get(member.student.id) };
    }
    for (const student of absent) yield { student, attempts: [] };
  }

  /** The error for a file that `grade` can make again. */
  damaged(name: string): UsageError {
    return new UsageError(
      `${this.pathOf(name)} is missing or damaged. To make it again: stepgrade grade ASSIGNMENT --out ${typedPath(this.folder)}`,
    );
  }

  private pathOf(name: string): string {
    return this.path(this.factsFolder, `${name}.gz`);
  }
}
