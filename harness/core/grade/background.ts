import { languageOf } from '../../languages/index.js';
import type { Background } from '../judge/judge.js';
import { Messages } from '../judge/slips/messages.js';
import { type Assignment, runCases, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { Submission } from '../model/submission.js';
import { decode } from '../support/decode.js';

export interface ProgramBackground extends Background {
  language: Language;
  /** The main file, in a language that runs its top level before a call. */
  loadedFile: FileEntry | undefined;
}

/** What the judge needs to know of a program. A reference module has no submission. */
export function backgroundOf({ programs, steps }: Assignment, submission?: Submission): ProgramBackground {
  const language = languageOf((submission?.program ?? programs[0])?.language ?? '');
  const { numberKinds, extensions, runsTopLevel } = language;
  const files = submission?.files ?? [];
  const isSource = ({ path }: FileEntry): boolean =>
    path === submission?.program.main ||
    (extensions.some((ending) => path.endsWith(ending)) && !path.includes('node_modules/'));
  const messages = (): Messages => {
    const made = messagesOf.get(steps) ?? new Messages(steps.flatMap(runCases).flatMap(({ scripts }) => scripts));
    messagesOf.set(steps, made);
    return made;
  };
  const source = files
    .filter(isSource)
    .map(({ data }) => decode(data).text)
    .join('\n');
  const loadedFile = runsTopLevel ? files.find(({ path }) => path === submission?.program.main) : undefined;
  return { numberKinds: submission ? numberKinds : 1, files, source, messages, language, loadedFile };
}

/** A whole class shares them. */
const messagesOf = new WeakMap<Step[], Messages>();
