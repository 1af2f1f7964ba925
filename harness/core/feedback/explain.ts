import type { FileEntry } from '../model/file.js';
import type { FailedRun } from '../model/finding.js';
import type { Language } from '../model/language.js';
import type { Note } from '../model/recording.js';
import type { CaseResult, Remark } from '../model/result.js';
import { clip, oneLine } from '../support/text.js';
import { evidenceOf } from './evidence.js';
import { describeFailure } from './failures.js';
import { hints } from './hints/index.js';
import { blame, withSource } from './locate.js';
import type { Explanation, Words } from './wording.js';

export function sentenceFor(failed: FailedRun, words: Words): Explanation {
  for (const hint of hints) {
    const finding = hint(failed, words);
    if (finding) return finding;
  }
  return describeFailure(failed, words);
}

/** A failure in words, with the place to look and the evidence. */
export function explain(
  failed: FailedRun,
  words: Words,
  main: string,
  files: FileEntry[],
): Pick<CaseResult, 'message' | 'cause' | 'location' | 'evidence'> {
  const { message, cause, absence } = sentenceFor(failed, words);
  const location = withSource(absence ? failed.recording.definition : blame(failed), files);
  return { message, cause, location, evidence: evidenceOf(failed, words, main, files) };
}

/** Nothing for a code that the language does not have, since a program can send any. */
export function explainNote(
  { code, detail = '', at }: Note,
  { notes = {} }: Language,
  files: FileEntry[],
): Remark | undefined {
  const message = Object.hasOwn(notes, code) ? notes[code]?.(oneLine(clip(detail, 100))) : undefined;
  return message === undefined ? undefined : { message, location: withSource(at, files) };
}
