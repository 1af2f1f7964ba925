import { explain } from '../feedback/explain.js';
import type { RunCase, Script } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type FailedRun, type Failure, findingOf, gravest, traitsOf } from '../model/finding.js';
import type { Language } from '../model/language.js';
import { createRecording } from '../model/recording.js';
import type { CaseResult } from '../model/result.js';
import type { TriedCase } from './try-case.js';
export type CaseBody = Omit<CaseResult, 'name'>;

/** The result of a case that was played, filled from its gravest finding. */
export async function resultOfTried(item: RunCase, tried: TriedCase, speaker: Speaker): Promise<CaseBody> {
  const { waitsOn } = tried;
  const shrunk = await tried.shrunk?.();
  const runs = shrunk ? [shrunk] : tried.runs;
  const failed = runs.flatMap((run, index) =>
    run.findings
      .filter(({ consequent }) => !consequent)
      .map((finding): FailedRun => ({ ...run, finding, earlier: item.generate ? [] : runs.slice(0, index) })),
  );
  const worst = gravest(failed.map(({ finding }) => finding));
  const first = failed.find(({ finding }) => finding === worst);
  if (first)
    return {
      status: 'failed',
      ...explain(first, speaker.language.words, speaker.command, speaker.files),
      hint: traitsOf(first.finding).fitsHint ? item.hint : undefined,
      waitsOn,
    };
  if (!waitsOn) return { status: 'passed' };
  return {
    status: 'carried',
    waitsOn,
    message: `Passes once ${waitsOn.join(' and ')} ${waitsOn.length > 1 ? 'work' : 'works'}.`,
  };
}

export interface Speaker {
  language: Language;
  command: string;
  files: FileEntry[];
}

/** The result of a case that failed without being played. */
export function resultOfFailure(failure: Failure, speaker: Speaker): CaseBody {
  const script = { draws: [], args: [], ignore: [], variables: {}, files: {}, stages: [] } as unknown as Script;
  const failed = { finding: findingOf(failure), script, recording: createRecording({ kind: 'returned' }), earlier: [] };
  return { status: 'failed', ...explain(failed, speaker.language.words, speaker.command, speaker.files) };
}
