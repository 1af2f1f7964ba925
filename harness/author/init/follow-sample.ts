/** Plays the solution along a sample run. Where it reads, the rest of the sample's line is what was typed. */
import { normalise } from '../../core/compare/text.js';
import { unknownRange } from '../../core/model/assignment.js';
import { bytesOf } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import { type Input, isFault, type Recording, type Runner } from '../../core/model/recording.js';
import type { SampleRun } from './sample-runs.js';

export interface Followed {
  recording: Recording;
  /** What chance gave, each out of `unknownRange`. */
  indexes: number[];
  /** How far into the sample the solution agrees. */
  reached: number;
  /** How much of that the solution printed. */
  matched: number;
  /** The line that the solution printed where the two part. Absent if they do not. */
  instead?: string;
  /** The solution prints spaces at the ends of lines, which the sample does not show. */
  hidesSpaces: boolean;
}

/** What a page cannot show is left out. */
const onPage = (text: string): string => normalise(text, ['colour', 'clear-screen', 'trailing-space'], false);

class Reader {
  at = 0;
  matched = 0;
  instead: string | undefined;

  constructor(readonly sample: string) {}

  /** Moves past what was printed. A page may lack the space after a prompt, or have one more. */
  pass(printed: string): void {
    const rest = this.sample.slice(this.at);
    const text = onPage(printed).replace(/[ \t]+$/, '');
    const wanted = this.at === 0 ? text.replace(/^\n+/, '') : text;
    let same = 0;
    while (same < wanted.length && rest[same] === wanted[same]) same++;
    const isEnd = !rest.slice(same).trim() && !wanted.slice(same).trim();
    if (same < wanted.length && !isEnd)
      this.instead = wanted.slice(wanted.lastIndexOf('\n', same - 1) + 1 || 0).split('\n')[0];
    this.at += same;
    this.matched += same;
  }

  typed(): Input | undefined {
    const [line = ''] = this.sample.slice(this.at).split('\n', 1);
    if (this.instead !== undefined || !this.sample.slice(this.at).trim()) return undefined;
    this.at += line.length + 1;
    return /^(\^D|<?ctrl[-+]d>?|\{eof\})$/i.test(line.trim()) ? { end: true } : { line: line.trim() };
  }
}

async function followed(sample: SampleRun, runner: Runner, job: Job, indexes: number[]): Promise<Followed> {
  const reader = new Reader(onPage(`${sample.text}\n`));
  const draws = indexes.map((index) => ({ index, count: unknownRange }));
  const piped = sample.stdin === undefined ? {} : { piped: bytesOf(sample.stdin) };
  const recording = await runner.run({ ...job, ...piped, draws }, (printed) => {
    reader.pass(printed);
    return reader.typed();
  });
  const { turns, ending } = recording;
  if (ending.kind !== 'waiting' && reader.instead === undefined) reader.pass(turns.at(-1)?.printed ?? '');
  const isShort = Boolean(reader.sample.slice(reader.at).trim()) || isFault(ending);
  const spaced = (text: string): boolean => /[ \t]\r?\n/.test(text);
  return {
    recording,
    indexes,
    reached: reader.at,
    matched: reader.matched,
    instead: reader.instead ?? (isShort ? '' : undefined),
    hidesSpaces: turns.some(({ printed }) => spaced(printed)) && !spaced(sample.text),
  };
}

const most = { runs: 400, draws: 1000 };

/** Where the solution draws, looks for the draws that give the sample. */
export async function follow(sample: SampleRun, runner: Runner, job: Job): Promise<Followed> {
  let best = await followed(sample, runner, job, Array(most.draws).fill(0));
  const shownNumbers = sample.text.match(/-?\d+/g)?.map(Number).reverse() ?? [];
  let runs = 0;
  for (let before: Followed | undefined; best !== before; ) {
    before = best;
    // The draw at fault is most likely a late one.
    search: for (const [at, { range = 0, low = 0 }] of [...before.recording.draws.entries()].reverse()) {
      const likely = shownNumbers.map((number) => number - low).filter((pick) => pick >= 0 && pick < range);
      for (const pick of new Set([...likely, ...Array(Math.min(range, most.runs)).keys()])) {
        if (best.instead === undefined || ++runs > most.runs || at >= most.draws) return best;
        const index = Math.floor(((pick + 0.5) * unknownRange) / range);
        const tried = await followed(sample, runner, job, before.indexes.with(at, index));
        if (tried.instead !== undefined && tried.reached <= best.reached) continue;
        best = tried;
        break search;
      }
    }
  }
  return best;
}

/** The line of the sample in which it parts from the solution, and how many come before it. */
export function partingLine(sample: SampleRun, { reached }: Followed): { text: string; below: number } {
  const page = onPage(sample.text);
  const below = page.slice(0, reached).split('\n').length - 1;
  return { text: page.split('\n')[below] ?? '', below };
}
