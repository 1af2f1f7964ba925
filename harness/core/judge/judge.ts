import type { Script } from '../model/assignment.js';
import { type Finding, findingOf, isSlip } from '../model/finding.js';
import { isFault, type Recording } from '../model/recording.js';
import type { Background } from './background.js';
import { judgeClosed } from './closing-read.js';
import { judgeDialogue } from './dialogue.js';
import { judgeOutcome, judgeStages } from './outcome.js';
import { judgeTest } from './test.js';
import { WordingJudge } from './wording.js';

/** Every difference between a script and a recording, in the order in which they arose. */
export function judge(script: Script, recording: Recording, background: Background): Finding[] {
  if (script.test) return judgeTest(script.test, recording).map(findingOf);
  const findingsIn = (recorded: Recording): Finding[] => judgeAsRecorded(script, recorded, background);
  return judgeClosed(script, recording, findingsIn) ?? findingsIn(recording);
}

function judgeAsRecorded(script: Script, recording: Recording, background: Background): Finding[] {
  const wording = new WordingJudge(script, recording, background);
  const stages = judgeStages(script, recording, background).map(findingOf);
  const dialogue = judgeDialogue(script, recording, wording);
  const outcome = isFault(recording.ending) ? [] : judgeOutcome(script, recording, background);
  if (stages.length + dialogue.length + outcome.length === 0) return [];
  const isCrash = ({ aspect }: Finding): boolean => aspect === 'fault';
  // A wrong stage may be why the program crashed later.
  const course = [...dialogue.filter((finding) => !isCrash(finding)), ...stages, ...dialogue.filter(isCrash)];
  const all = [...course, ...outcome.map((failure) => wording.findingOf(failure))];
  const astray = course.find((finding) => !isSlip(finding));
  // What else is wrong in the same turn is no consequence of it.
  const isBeside = (finding: Finding): boolean =>
    astray !== undefined && 'specTurn' in finding && 'specTurn' in astray && finding.turn === astray.turn;
  return all.map((finding, index) =>
    astray && index > all.indexOf(astray) && !isBeside(finding) ? { ...finding, consequent: true } : finding,
  );
}
