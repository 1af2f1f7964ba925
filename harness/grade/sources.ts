import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { languageOf } from '../languages/index.js';
import { reachedFrom } from '../languages/tools.js';
import type { Assignment } from '../spec/assignment.js';
import type { Submission } from '../submission/submission.js';
import { UsageError } from '../support/errors.js';
import { type FileEntry, readFolder } from '../support/files.js';
import { decode } from '../support/text.js';

export function starterOf({ starter }: Assignment): FileEntry[] {
  if (starter && !existsSync(starter))
    throw new UsageError(`The starter ${starter} does not exist. Correct "starter" in assignment.yaml.`);
  return starter ? readFolder(starter) : [];
}

export function sourcesOf({ program, files }: Submission): FileEntry[] {
  const { extensions } = languageOf(program.language);
  return files.filter(
    ({ path }) => path === program.main || (extensions.includes(extname(path)) && !path.includes('node_modules/')),
  );
}

/** The sources that are part of the program, and not a scratch file or a test that lies beside it. */
export function usedSources(submission: Submission): FileEntry[] {
  const { program } = submission;
  const sources = sourcesOf(submission);
  const used = program.build ? sources : reachedFrom([program.main, ...program.files], sources);
  return used.filter(({ path }) => extname(path) !== '');
}

const codeOf = ({ data }: FileEntry): string =>
  decode(data)
    .text.replace(/^[ \t]*(\/\/|#(?!include|define)).*/gm, '')
    .replace(/\s+/g, '');

/** Whether there is no work in it at all. Comments, such as the student's name, are not work. */
export function lackOfWork(submission: Submission, starter: FileEntry[]): 'empty' | 'starter' | undefined {
  const code = sourcesOf(submission).map(codeOf).filter(Boolean);
  if (code.length === 0) return 'empty';
  const given = new Set(starter.map(codeOf));
  return code.every((text) => given.has(text)) ? 'starter' : undefined;
}
