import type { Job } from '../model/job.js';
import type { BuildOrder, OpenProgram } from '../model/platform.js';
import { type Input, inputText, type Player, type Recording, type Runner } from '../model/recording.js';
import { groupBy } from '../support/lists.js';
import { lazily } from './lazy-runner.js';

/** A recording, and what it is a recording of. */
export interface KeptRun {
  key: string;
  recording: Recording;
  /** The player had no input for the last turn. */
  stopped: boolean;
}

/** What a run depends on beyond its program and its job. */
export interface ReplaySetting {
  /** Names the tools and the hook that would run this program. */
  toolsOf(order: BuildOrder): Promise<string>;
  /** Names the reference, which answers for stand-ins. */
  reference: string;
  digest(...parts: (string | Uint8Array)[]): string;
}

/** A turn that the player has already answered. */
interface Answered {
  printed: string;
  input: Input | undefined;
}

/** Runs one submission from its stored recordings, and really runs only what they do not cover. */
export class Replay {
  readonly counts = { ran: 0, replayed: 0 };
  /** A program printed other text than when it was recorded, so the player answered what it was never asked. */
  drifted = false;
  private readonly stored: Map<string, KeptRun[]>;
  private readonly used = new Map<string, KeptRun>();

  constructor(
    stored: KeptRun[],
    private readonly openReal: OpenProgram,
    private readonly setting: ReplaySetting,
  ) {
    this.stored = groupBy(stored, ({ key }) => key);
  }

  /** The recordings that this grading used or made, for the next. */
  get kept(): KeptRun[] {
    return [...this.used.values()];
  }

  readonly open: OpenProgram = async (order) => {
    const { digest, toolsOf } = this.setting;
    const { program, limits, tests, files } = order;
    const built = digest(
      await toolsOf(order),
      JSON.stringify([program, limits, tests, files.map(({ data: _, ...facts }) => facts)]),
      ...files.map(({ data }) => data),
    );
    const real = lazily(() => this.openReal(order));
    return {
      run: (job, player, reference) =>
        this.run(this.keyOf(built, job), job, player, (own) => real.run(job, own, reference)),
      close: real.close,
    } satisfies Runner;
  };

  private keyOf(built: string, { files, piped, ...job }: Job): string {
    return this.setting.digest(
      built,
      job.standIns.length > 0 ? this.setting.reference : '',
      JSON.stringify([job, Object.entries(files).map(([path, data]) => [path, data === null]), piped?.length]),
      ...Object.values(files).map((data) => data ?? ''),
      piped ?? '',
    );
  }

  private async run(
    key: string,
    job: Job,
    player: Player,
    runReal: (player: Player) => Promise<Recording>,
  ): Promise<Recording> {
    const answered: Answered[] = [];
    const found = await follow(this.stored.get(key) ?? [], player, answered);
    this.counts[found ? 'replayed' : 'ran']++;
    if (found) return this.keep(found, job);
    let stopped = false;
    // A player cannot be wound back, so the program is first given the answers that it has given already.
    const recording = await runReal(async (printed) => {
      const earlier = answered.shift();
      if (earlier && earlier.printed !== printed) this.drifted = true;
      const input = earlier ? earlier.input : await player(printed);
      stopped = input === undefined;
      return input;
    });
    return this.keep({ key, recording, stopped }, job);
  }

  private keep(run: KeptRun, { trial }: Job): Recording {
    const { turns, ending } = run.recording;
    // A busy machine can bring a run to a limit, and a build too. For a trial, that costs nobody a point.
    if (trial || (ending.kind !== 'limit' && ending.kind !== 'build'))
      this.used.set(JSON.stringify([run.key, turns.map(({ input }) => input)]), run);
    return run.recording;
  }
}

/** Feeds recorded turns to the player for as long as it types what some recording has. Gives the one that holds. */
async function follow(runs: KeptRun[], player: Player, answered: Answered[]): Promise<KeptRun | undefined> {
  let fitting = runs;
  for (let index = 0; fitting[0]; index++) {
    const [first] = fitting;
    const { printed = '', input: recorded } = first.recording.turns[index] ?? {};
    if (!recorded && !first.stopped) return first;
    const input = await player(printed);
    answered.push({ printed, input });
    fitting = fitting.filter(({ recording: { turns }, stopped }) => {
      const turn = turns[index];
      return turn?.printed === printed && (input ? sameInput(input, turn.input) : stopped && !turn.input);
    });
    if (!input) return fitting[0];
  }
  return undefined;
}

const sameInput = (a: Input, b: Input | undefined): boolean =>
  b !== undefined && 'line' in a === 'line' in b && inputText(a) === inputText(b);
