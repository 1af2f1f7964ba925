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

/** A class's download, or with --add also one student's file, folder or zip. */
export async function openInput(input: string, assignment: Assignment, choice: InputChoice): Promise<Input> {
  if (choice.student !== undefined) return ofOneStudent(input, choice.student, assignment);
  if (!choice.add || !existsSync(input)) return openIntake(input, assignment, choice.out, choice.layout);
  const isFolder = statSync(input).isDirectory();
  const intake = await (isFolder || isArchive(input)
    ? openIntake(input, assignment, choice.out, choice.layout)
    : ofLoneFile(input, assignment, choice));
  const mains = assignment.programs.map(({ main }) => looseName(idOfName(basename(main))));
  if (!intake.submitters.some(({ student }) => mains.includes(looseName(student.id)))) return intake;
  // What was taken for a student is the program, so all of it is one student's, and only its name can say whose.
  intake.close();
  const name = basename(resolve(input));
  const id = isFolder ? name : idOfName(name);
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
