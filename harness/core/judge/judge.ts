import type { Script } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type Finding, findingOf, isSlip } from '../model/finding.js';
import type { Language } from '../model/language.js';
import { isFault, type Recording } from '../model/recording.js';
import { judgeDialogue } from './dialogue.js';
import { judgeOutcome, judgeStages } from './outcome.js';
/** What the judge knows beyond the one script. */
export interface Background {
  numberKinds: Language['numberKinds'];
  /** The files that the run began with, before the script's own. */
  files: FileEntry[];
}

/** Every difference between a script and a recording, in the order in which they arose. */
export function judge(script: Script, recording: Recording, background: Background): Finding[] {
  const stages = judgeStages(script, recording, background);
  const dialogue = judgeDialogue(script, recording, background);
  const outcome = isFault(recording.ending) ? [] : judgeOutcome(script, recording, background);
  // A stage that went wrong may be why a later statement crashed.
  const all = [
    ...dialogue.filter(({ aspect }) => aspect !== 'fault'),
    ...stages.map(findingOf),
    ...dialogue.filter(({ aspect }) => aspect === 'fault'),
    ...outcome.map(findingOf),
  ];
  const astray = all.findIndex((finding) => !isSlip(finding));
  const isOnTrack = dialogue.every(isSlip) && stages.length === 0;
  return all.map((finding, index) => (index > astray && !isOnTrack ? { ...finding, consequent: true } : finding));
}
