import { blame, type Code } from '../diagnose/locate.js';
import { isSound, lastRun, type Verdict } from '../grade/verdict.js';
import type { RunCase } from '../model/assignment.js';
import { isSlip } from '../model/finding.js';
import type { Ending } from '../model/recording.js';

/** Only the instructor sees the trace of a hidden case. */
const most = { shown: 3, hidden: 1 };

/** Picks the few failures that are worth another run: as in a report, the first case to show each mistake. */
export class TraceChoice {
  private readonly mistakes = new Set<string>();
  private readonly left = { ...most };

  /** Asked in the order of the cases. */
  takes(item: RunCase, verdict: Verdict, code: Code): boolean {
    const side = item.hidden ? 'hidden' : 'shown';
    if (isSound(verdict) || this.left[side] === 0) return false;
    const run = lastRun(verdict);
    const finding = run.findings.find((found) => !isSlip(found));
    if (!finding || !ranLines(run.recording.ending)) return false;
    const at = blame(finding, run, code);
    const mistake = `${finding.kind} ${at?.file}:${at?.line}`;
    if (this.mistakes.has(mistake)) return false;
    this.mistakes.add(mistake);
    this.left[side]--;
    return true;
  }
}

/** Whether the run got as far as what the case is about, and did not only wait there. */
function ranLines(ending: Ending): boolean {
  if (ending.kind === 'crash') return !ending.loading;
  if (ending.kind === 'limit') return ending.limit !== 'idle';
  return !['syntax', 'build', 'missing', 'parameters'].includes(ending.kind);
}
