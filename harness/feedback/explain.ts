import type { Verdict } from '../judge/failure.js';
import type { CaseResult } from '../result/result.js';
import type { FileEntry } from '../support/files.js';
import { evidenceOf } from './evidence.js';
import { describeFailure } from './failures.js';
import { hints } from './hints/index.js';
import { blame, withSource } from './locate.js';
import type { Finding, Words } from './wording.js';

export function findingFor(verdict: Verdict, words: Words): Finding {
  for (const hint of hints) {
    const finding = hint(verdict, words);
    if (finding) return finding;
  }
  return describeFailure(verdict, words);
}

/** A failure in words, with the place to look and the evidence. */
export function explain(
  verdict: Verdict,
  words: Words,
  main: string,
  files: FileEntry[],
): Pick<CaseResult, 'message' | 'cause' | 'location' | 'evidence'> {
  const { message, cause, absence } = findingFor(verdict, words);
  const location = withSource(absence ? verdict.recording.definition : blame(verdict), files);
  return { message, cause, location, evidence: evidenceOf(verdict, words, main, files) };
}
