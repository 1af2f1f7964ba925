import type { Background } from '../judge/background.js';
import { FixedText } from '../judge/slips/fixed-text.js';
import { Messages } from '../judge/slips/messages.js';
import { type Assignment, type RunCase, runCases, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { MemoryPolicy } from '../model/memory.js';
import type { Submission } from '../model/submission.js';
import { type ParserFor, Source } from '../source/source.js';
import { remembered } from '../support/remembered.js';

export interface ProgramBackground extends Omit<Background, 'fixedText'> {
  source: Source | undefined;
  /** For a program whose memory is checked. `pointless` are the cases of steps with no points. */
  memory: { policy: MemoryPolicy; pointless: Set<RunCase> } | undefined;
  fixedText(): Promise<FixedText>;
}

/** What the judge needs to know of a program. A reference module has no submission. */
export function backgroundOf(
  { steps, memory: policy = 'errors' }: Assignment,
  submission: Submission | undefined,
  parserFor: ParserFor,
  starter: FileEntry[] = [],
): ProgramBackground {
  const source = submission && new Source(submission, starter, parserFor);
  let spelt: Promise<FixedText> | undefined;
  const fixedText = (): Promise<FixedText> => {
    spelt ??= Promise.all(source ? [source.own(), source.provided()] : []).then(
      (files) => new FixedText(files.flat().flatMap(({ literals }) => literals)),
    );
    return spelt;
  };
  const pointless = new Set(steps.filter(({ points }) => points === 0).flatMap(runCases));
  return {
    memory: source?.language.checksMemory ? { policy, pointless } : undefined,
    numberKinds: source?.language.numberKinds ?? 1,
    files: submission?.files ?? [],
    source,
    fixedText,
    messages: () => messagesOf(steps),
  };
}

/** A whole class shares them. */
const messagesOf = remembered(
  (steps: Step[]) => new Messages(steps.flatMap(runCases).flatMap(({ scripts }) => scripts)),
);
