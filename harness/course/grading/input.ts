import { copyFileSync, existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import { isArchive } from '../../core/submission/archives.js';
import { looseName } from '../../core/submission/choose.js';
import { UsageError } from '../../core/support/errors.js';
import { readUpload } from '../../host/files/read-submission.js';
import { scratchFolder } from '../../host/system/cleanup.js';
import { type Intake, openIntake, type Submitter } from '../intake/intake.js';
import { claimByName } from '../intake/layouts/folders.js';

export interface Input extends Pick<Intake, 'layout' | 'ignored' | 'close'> {
  submitters: Pick<Submitter, 'student' | 'attempts'>[];
  remarks?: string[];
}

export interface InputChoice {
  out: string;
  add?: boolean | undefined;
  layout?: string | undefined;
  /** The input is this one student's work. */
  student?: string | undefined;
}

const idOfName = (name: string): string => claimByName(name).students[0]?.id ?? name;

/** A class's download, or with --add also one student's file, folder or zip. `known` are the class's ids so far. */
export async function openInput(
  input: string,
  assignment: Assignment,
  choice: InputChoice,
  known: string[],
): Promise<Input> {
  if (choice.student !== undefined) return ofOneStudent(input, choice.student, assignment);
  const ids = new Set(known.map((id) => id.toLowerCase()));
  const isStudent = (id: string): boolean => ids.has(id.toLowerCase());
  const asClass = (): Promise<Input> => openIntake(input, assignment, choice.out, choice.layout, isStudent);
  if (!choice.add || !existsSync(input)) return asClass();
  const isFolder = statSync(input).isDirectory();
  const intake = await (isFolder || isArchive(input) ? asClass() : ofLoneFile(input, assignment, choice));
  const mains = assignment.programs.map(({ main }) => looseName(idOfName(basename(main))));
  const name = basename(resolve(input));
  const id = isFolder ? name : idOfName(name);
  const found = intake.submitters.map(({ student }) => student.id);
  // What was taken for a student is the program, or a part of a student's folder. Only its name can say whose it is.
  const isOnes = found.some((other) => mains.includes(looseName(other))) || (isStudent(id) && !found.some(isStudent));
  // A lone stranger may be only what a new student called their file or its folder, so nothing is looked through.
  const isStranger = isFolder && found.length === 1 && !found.some(isStudent) && !intake.submitters[0]?.student.kind;
  if (!isOnes && !isStranger) return intake;
  intake.close();
  if (!isOnes) return openIntake(input, assignment, choice.out, choice.layout, (folder) => folder !== name);
  if (mains.includes(looseName(id))) throw new UsageError(`Say whose work ${input} is, with --student ID.`);
  return ofOneStudent(input, id, assignment);
}

/** A file from a download still bears the name that says whose it is. */
async function ofLoneFile(file: string, assignment: Assignment, { out, layout }: InputChoice): Promise<Input> {
  const folder = scratchFolder().path;
  copyFileSync(file, join(folder, basename(file)));
  return openIntake(folder, assignment, out, layout);
}

function ofOneStudent(input: string, id: string, { programs }: Assignment): Input {
  if (!existsSync(input)) throw new UsageError(`${input} does not exist. Give the student's file, folder or zip.`);
  return {
    layout: "one student's work",
    submitters: [{ student: { id, name: id }, attempts: [{ upload: () => readUpload(input, programs) }] }],
    ignored: [],
    close: () => {},
  };
}
