/** The step for the whole program: the handout's sample runs, or else how the program begins. */
import { join } from 'node:path';
import { describeFault } from '../../core/feedback/faults.js';
import { createScript } from '../../core/model/assignment.js';
import { bytesOf } from '../../core/model/file.js';
import { traitsOf } from '../../core/model/finding.js';
import type { OpenReference } from '../../core/model/platform.js';
import { isFault, type Recording } from '../../core/model/recording.js';
import { UsageError } from '../../core/support/errors.js';
import { seeded } from '../../core/support/random.js';
import { clip, inert, oneLine } from '../../core/support/text.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { addCase, type NewCase } from '../record/add-case.js';
import { observingJob } from '../record/observe.js';
import { type Followed, follow, partingLine } from './follow-sample.js';
import type { Remark } from './function-steps.js';
import { handoutName } from './handout.js';
import type { SampleRun } from './sample-runs.js';

export const doesNothingAlone = 'Started by itself, it does nothing.';
export const openingName = 'the program begins';

/** Less than this may agree by luck, in a block that is no run at all. */
const tellingLength = 12;

export class ProgramStep {
  cases = 0;
  hidesSpaces = false;
  readonly warnings = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly id: string,
    private readonly reference: OpenReference,
  ) {}

  /** Gives a remark if it is a run, and did not become a case. */
  async addSample(sample: SampleRun): Promise<Remark | undefined> {
    const { args, line, stdin, isAnnounced } = sample;
    const remark = (text: string, below = 0): Remark => ({ file: handoutName, line: line + below, text });
    if (!args) return remark('The command of this run needs a shell. Record it with --stdin.');
    const seen = await follow(sample, this.reference.runner, observingJob(createScript({ args })));
    const isRun = isAnnounced || seen.matched >= tellingLength;
    if (seen.instead !== undefined)
      return isRun ? remark(disagreement(sample, seen), stdin ? 0 : partingLine(sample, seen).below) : undefined;
    // A block that shows only the first prompt explains that prompt.
    const { recording, indexes } = seen;
    if (seen.matched === 0 || (recording.ending.kind === 'waiting' && recording.turns.length === 1)) return undefined;
    let next = 0;
    const wanted = { name: `sample run ${this.cases + 1}`, args, random: () => indexes[next++] ?? 0 };
    try {
      await this.add(wanted, async () => (stdin === undefined ? { dialogue: recording } : { piped: bytesOf(stdin) }));
      this.hidesSpaces ||= seen.hidesSpaces;
      return undefined;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return isRun ? remark(inert(error.message)) : undefined;
    }
  }

  /** Gives the reason, if there is no beginning to check. A solution may need arguments or files. */
  async addOpening(): Promise<string | undefined> {
    let advice = '';
    try {
      await this.add({ name: openingName, args: [], random: seeded('init') }, async (runner, job) => {
        const recording = await runner.run(job, () => undefined);
        const why = whyNoOpening(recording);
        if (why) throw new UsageError(why);
        advice =
          isFault(recording.ending) && traitsOf(recording.ending).invalid
            ? `Mend ${join(this.folder, 'solution')}, or "programs" in assignment.yaml.`
            : 'If it needs arguments, give them under "defaults" in assignment.yaml. Files that it needs go in a "provided" folder.';
        return { dialogue: recording };
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return [inert(error.message), advice].filter(Boolean).join('\n');
    }
  }

  private async add(given: Pick<NewCase, 'name' | 'args' | 'random'>, play: Parameters<typeof addCase>[3]) {
    const { runner, solution } = this.reference;
    // One build serves every case.
    const open = async (): Promise<OpenReference> => ({
      solution,
      runner: { run: (...run) => runner.run(...run), close: async () => {} },
    });
    const wanted = { ...given, step: this.id, title: 'The whole program', calls: [] };
    const { warnings } = await addCase(await loadDraft(this.folder), open, wanted, play);
    for (const warning of warnings) this.warnings.add(warning);
    this.cases++;
  }
}

function disagreement(sample: SampleRun, seen: Followed): string {
  const { ending, draws } = seen.recording;
  const chance = draws.length > 0 ? ' If that is a matter of chance, play the run with "record --draws".' : '';
  const quote = (line: string): string => `"${clip(oneLine(line), 100)}"`;
  const { text } = partingLine(sample, seen);
  const has = `The sample run ${text ? `has ${quote(text)}` : 'has no more text here'}`;
  if (seen.instead) return `${has}, but the solution prints ${quote(seen.instead)}.${chance}`;
  if (isFault(ending)) return `The solution fails on this sample run. ${describeFault(ending).message}`;
  return `${has}, but the solution prints ${ending.kind === 'exited' ? 'nothing more on that line' : 'an empty line'}.${chance}`;
}

/** A case that any program passes would give its points away. */
function whyNoOpening({ turns, ending, files }: Recording): string | undefined {
  if (turns[0]?.printed || Object.keys(files).length > 0) return undefined;
  if (ending.kind === 'waiting') return 'It reads before it prints anything, so there is no beginning to check.';
  const doesNothing = ending.kind === 'missing' || (ending.kind === 'exited' && ending.status === 0);
  return doesNothing ? doesNothingAlone : undefined;
}
