/** The cases that make one call, or hold one dialogue, and the further inputs that can be made from them. */
import { describeFault } from '../../core/feedback/faults.js';
import type { ProgramBackground } from '../../core/grade/background.js';
import { withOwnCode } from '../../core/grade/retry.js';
import { byItself, isClean } from '../../core/grade/verdict.js';
import { judge } from '../../core/judge/judge.js';
import { FixedText } from '../../core/judge/slips/fixed-text.js';
import type { Pool, Script, Step } from '../../core/model/assignment.js';
import { bytesOf } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import { type Fault, isFault, type Recording, type Runner } from '../../core/model/recording.js';
import type { Value } from '../../core/model/value.js';
import { jobFor, play } from '../../core/play/play.js';
import { type Random, seeded } from '../../core/support/random.js';
import { Chance } from './chance.js';
import { type Example, givesVerdicts, slotsOf, withSlots } from './examples.js';
import { asksForNoise, expectedOf, kindsOfResult, valuesIn, watching } from './expected.js';
import { ExpectedTurns } from './expected-turns.js';
import { type Feature, featureOf } from './features.js';
import { type Difference, Likeness } from './likeness.js';
import { mostInPack, runPacked } from './packing.js';
import { type Lines, Prompts } from './prompts.js';
import { shapeOf } from './shapes/infer.js';
import { type Making, type Setting, withConstant } from './shapes/shape.js';
import { chosenFrom, Hangs } from './stream.js';
import type { Subject } from './subject.js';
import { type Answered, Ties } from './ties.js';

/** `values` has one for each slot, and then the `Lines`. */
export interface Input {
  values: Value[];
  draws: Pool[];
}

/** An input that the reference has answered. */
export interface Probe extends Input, Omit<Difference, 'barred'> {
  family: Family;
  /** It expects only the kinds of thing that the examples do. */
  script: Script;
  recording: Recording;

  /** The solution's phrases that it shows, and that neither a case nor the handout has. */
  newWords: string[];
}

/** An input on which the reference fails. */
export interface Crash {
  family: Family;
  script: Script;
  recording: Recording;
  fault: Fault;
  edges: Feature[];
}

interface Candidate extends Input {
  /** Makes up further lines, if the program asks for them. */
  making?: () => Making;
}

const noText = new FixedText([]);
const waveSize = 24;
const mostRounds = 12;
const printedIn = ({ turns }: Recording): string => turns.map(({ printed }) => printed).join('');
const typedIn = ({ turns }: Recording): string[] =>
  turns.flatMap(({ input }) => (input && 'line' in input ? input.line : []));
const textIn = (recording: Recording): string => `${printedIn(recording)} ${JSON.stringify(valuesIn(recording))}`;

export function passes(script: Script, recording: Recording, background: ProgramBackground): boolean {
  return judge(script, recording, { ...background, fixedText: noText }).length === 0;
}

export class Family {
  /** The example whose step gets the new cases, and whose files and variables they take. */
  readonly model: Example;
  /** The function, or "the program". */
  readonly title: string;
  /** Whether many inputs can share a process. */
  readonly isPacked: boolean;
  readonly crashes: Crash[] = [];
  /** The cases that an earlier `suggest` wrote. It is filled in with the probes. */
  readonly written: Probe[] = [];
  readonly settings: Setting[];
  private readonly base: Script;
  private readonly prompts: Prompts;
  private readonly likeness: Likeness;
  private readonly chance: Chance;
  private readonly dialogue: ExpectedTurns;
  private readonly fairness = new Map<Probe, Promise<boolean>>();
  private ties: Ties | undefined;

  /** `suggested` are cases that an earlier `suggest` wrote. Nothing is learnt from them, so the stream stays the same. */
  constructor(
    readonly subject: Subject,
    readonly examples: Example[],
    readonly suggested: Example[],
  ) {
    this.model = examples.findLast(({ step, item }) => step.points > 0 && item.weight > 0) ?? (examples[0] as Example);
    const { script } = this.model;
    const scripts = examples.map((example) => example.script);
    this.base = watching(script, scripts);
    const last = script.call?.findLast((statement) => 'callee' in statement);
    this.title = last && 'callee' in last ? last.callee : 'the program';
    const isJudged = givesVerdicts(examples, subject.wording);
    this.settings = subject.settingsOf(script, scripts).map((own) => ({ ...own, clues: { ...own.clues, isJudged } }));
    this.prompts = new Prompts(
      examples.map(({ recording }) => recording),
      subject.wording,
      (at) => ({ ...subject.cluesOfRead(at, scripts), isJudged }),
    );
    const rows = examples.map((example) => this.inputOf(example).values);
    const slots = this.settings.map((setting, index) =>
      shapeOf(
        rows.map((row) => row[index] as Value),
        setting,
      ),
    );
    this.likeness = new Likeness([...slots, ...this.prompts.shapes], rows);
    this.chance = new Chance(examples);
    this.dialogue = new ExpectedTurns(examples, subject.wording, subject.solution, (own, recording) =>
      passes(own, recording, subject.background),
    );
    const isQuiet = ({ recording: { turns, draws, ending } }: Example): boolean =>
      turns.length === 1 && !turns[0]?.printed && draws.length === 0 && ending.kind === 'returned';
    const hasFiles = Object.keys({ ...script.files, ...this.base.filesAfter }).length > 0 || script.closesFiles;
    this.isPacked =
      subject.canPack &&
      script.stages.length === 0 &&
      script.args.length === 0 &&
      !script.stdin &&
      !hasFiles &&
      examples.every(isQuiet);
  }

  get step(): Step {
    return this.model.step;
  }

  /** Up to `count` inputs like the examples, and then about `atEdges` at most at the edges. The same seed gives the same ones. */
  async probes(seed: number, count: number, atEdges = count): Promise<Probe[]> {
    let candidates = chosenFrom(count, atEdges, (index, strays) => {
      const key = `${seed} ${this.title} ${strays} ${index}`;
      const random = seeded(key);
      const draws = this.chance.make(random);
      const values = this.likeness.make(withConstant(this.making(random, strays, draws), index));
      const difference = this.likeness.differenceOf(values);
      const marks = [
        ...difference.edges.map(({ id }) => id),
        ...values.map((value, at) => JSON.stringify([at, value])),
      ];
      const making = (): Making => this.making(seeded(`${key} more`), false, draws);
      return { candidate: { values, draws, making, marks }, difference };
    });
    const runs: [Candidate, Recording][] = [];
    const size = this.isPacked ? mostInPack : waveSize;
    const hangs = new Hangs();
    while (candidates.length > 0) {
      const recordings = await this.runFirst(candidates.slice(0, size));
      const wave = candidates.splice(0, recordings.length);
      for (const [index, { marks }] of wave.entries()) hangs.note(marks, recordings[index] as Recording);
      candidates = candidates.filter(({ marks }) => !hangs.areLikely(marks));
      // A run that stopped at a new prompt is made again, now that the prompt is known.
      const lost = recordings.map((recording) => recording.ending.kind === 'waiting');
      const hasLearnt = recordings.map((recording) => this.prompts.learn(recording)).includes(true);
      for (const [index, candidate] of wave.entries()) {
        if (hasLearnt && lost[index]) candidates.push(candidate);
        else runs.push([candidate, recordings[index] as Recording]);
      }
    }
    for (const [, recording] of runs) this.dialogue.learn(this.base, recording);
    const probes = new Map<string, Probe>();
    for (const [candidate, recording] of runs) {
      const probe = this.probeOf(candidate, recording, this.crashes);
      if (probe && !probes.has(keyOf(probe))) probes.set(keyOf(probe), probe);
    }
    this.written.push(
      ...this.suggested.flatMap((example) => this.probeOf(this.inputOf(example), example.recording) ?? []),
    );
    return [...probes.values()];
  }

  /** Whether each edge of the probe is accepted: by a word of `--accept`, or by a case that has it. */
  isUsable({ edges }: Pick<Probe, 'edges'>, accepted: string[]): boolean {
    const had = this.written.flatMap((probe) => probe.edges.map(({ id }) => id));
    return edges.every(({ id, kind }) => had.includes(id) || ['all', kind, id].some((word) => accepted.includes(word)));
  }

  /** The probes that a program fails. They are run in growing batches, as far as the first batch with a failure. */
  async failing(probes: Probe[], runner: Runner, background: ProgramBackground): Promise<Probe[]> {
    for (let done = 0; done < probes.length; ) {
      const size = this.isPacked ? mostInPack : Math.min(done + 1, this.subject.isSlow ? 2 : 16);
      const scripts = probes.slice(done, done + size).map(({ script }) => script);
      const recordings = await (this.isPacked && scripts.length > 1
        ? runPacked(scripts, runner)
        : Promise.all(scripts.map((script) => play(script, runner))));
      const failed = probes
        .slice(done, done + recordings.length)
        .filter(({ script }, index) => !passes(script, recordings[index] as Recording, background));
      done += recordings.length;
      if (failed.length > 0) return failed;
    }
    return [];
  }

  /** Whether the reference passes it as a case of its own, and whether its answer is the only right one. */
  isFair(probe: Probe): Promise<boolean> {
    const check = async (): Promise<boolean> => {
      const { runner, background } = this.subject;
      const item = { name: '', hidden: false, weight: 1, scripts: [probe.script] };
      if (!isClean(await withOwnCode({ runner, background })(item, byItself))) return false;
      const answered = (example: Example): Answered => this.answered(this.inputOf(example), example.recording);
      this.ties ??= new Ties(this.likeness, this.examples.map(answered), this.subject.clues.constants);
      return !(await this.ties.isIn(this.answered(probe, probe.recording)));
    };
    const known = this.fairness.get(probe) ?? check();
    this.fairness.set(probe, known);
    return known;
  }

  /**
   * Simplifies a probe, with no edge that it did not have. `firstToShow` gives the first of the candidates that still
   * shows what the probe does.
   */
  async shrink(probe: Probe, firstToShow: (candidates: Probe[]) => Promise<Probe | undefined>): Promise<Probe> {
    const isWithin = ({ edges }: Pick<Probe, 'edges'>): boolean =>
      edges.every(({ id }) => probe.edges.some((own) => own.id === id));
    const tried = new Set<string>();
    const steps = [probe];
    let runsLeft = this.subject.isSlow ? 12 : 80;
    for (let best: Probe | undefined = probe; best && steps.length <= mostRounds; ) {
      const { draws } = best;
      const waiting: Input[] = this.likeness.simpler(best.values).flatMap((values) => {
        const difference = this.likeness.differenceOf(values);
        return difference.barred.length === 0 && isWithin(difference) ? { values, draws } : [];
      });
      best = undefined;
      while (!best && waiting.length > 0 && runsLeft > 0) {
        const wave = waiting
          .splice(0, this.isPacked ? 60 : 3)
          .filter((input) => !tried.has(JSON.stringify(input.values)));
        for (const { values } of wave) tried.add(JSON.stringify(values));
        if (wave.length === 0) continue;
        runsLeft -= this.isPacked ? 1 : wave.length;
        const recordings = await this.run(wave);
        const candidates = wave.flatMap((input, index) => this.probeOf(input, recordings[index] as Recording) ?? []);
        best = await firstToShow(candidates.filter(isWithin));
      }
      if (best) steps.unshift(best);
    }
    for (const step of steps) if (await this.isFair(step)) return step;
    return probe;
  }

  /** The sentence for a crash, once a run with the whole time limit has shown it too. */
  async confirm({ script }: Crash): Promise<string | undefined> {
    const { ending } = await play(script, this.subject.runner);
    return isFault(ending) ? describeFault(ending).message : undefined;
  }

  private inputOf({ script, recording }: Pick<Example, 'script' | 'recording'>): Input {
    const lines = this.prompts.linesIn(recording) as Value[];
    return { values: [...slotsOf(script).map(({ value }) => value), ...lines], draws: script.draws };
  }

  private making(random: Random, strays: boolean, draws: Pool[]): Making {
    const used = drawnIn(draws).slice(0, 2);
    return this.likeness.making(
      random,
      strays,
      used.map((item) => (/^-?\d+$/.test(item) ? Number(item) : item)),
    );
  }

  private scriptFor({ values, draws }: Input): Script {
    return { ...withSlots(this.base, values.slice(0, this.settings.length)), draws, stdin: this.base.stdin && [] };
  }

  private async run(inputs: Candidate[]): Promise<Recording[]> {
    const recordings: Recording[] = [];
    while (recordings.length < inputs.length)
      recordings.push(...(await this.runFirst(inputs.slice(recordings.length))));
    return recordings;
  }

  /** Inputs that share a process get no further than the first that ends it. */
  private runFirst(inputs: Candidate[]): Promise<Recording[]> {
    const { runner, watched } = this.subject;
    const scripts = inputs.map((input) => this.scriptFor(input));
    if (this.isPacked) return runPacked(scripts, runner, watched);
    return Promise.all(
      inputs.map(({ values, draws, making }, index) => {
        const job: Job = { ...jobFor(scripts[index] as Script), ...watched };
        const more = making && { making: making(), drawn: drawnIn(draws) };
        return runner.run(job, this.prompts.player(values.slice(this.settings.length) as Lines, more));
      }),
    );
  }

  private probeOf(input: Input, recording: Recording, crashes: Crash[] = []): Probe | undefined {
    const { examples, subject } = this;
    const { ending } = recording;
    const hasEnded = !isFault(ending) && !recording.trace?.cut;
    const draws = hasEnded ? this.chance.usedIn(input.draws, recording) : input.draws;
    const given = { ...this.scriptFor(input), draws: draws ?? [], stdin: this.stdinOf(typedIn(recording)) };
    const { values } = this.inputOf({ script: given, recording });
    const { barred, edges, corners } = this.likeness.differenceOf(values);
    if (barred.length > 0 || !draws) return undefined;
    if (!hasEnded) {
      const typed = recording.turns.flatMap(({ input: own }) =>
        own ? { shows: [], never: [], type: 'line' in own ? own.line : own } : [],
      );
      const script = { ...given, turns: [...(given.stdin ? [] : typed), { shows: [], never: [] }] };
      const fault: Fault = isFault(ending) ? ending : { kind: 'limit', limit: 'cpu' };
      // At a prompt that no example reaches, the line was only a guess.
      const hasGuess = values.slice(this.settings.length + this.prompts.shapes.length).some(Boolean);
      if (!hasGuess) crashes.push({ family: this, script, recording, fault, edges });
      return undefined;
    }
    const script = expectedOf(given, recording, examples, this.dialogue);
    if (!script || (asksForNoise(script) && !examples.some((example) => asksForNoise(example.script))))
      return undefined;

    const known = examples.flatMap((example) => kindsOfResult(example.recording));
    const expectsText = this.dialogue.isExact || script.returns !== undefined;
    const newWords = expectsText
      ? subject.wording.newIn(textIn(recording), `${subject.shownText} ${JSON.stringify(values)}`)
      : [];
    const site = { path: '', name: this.title, label: script.call ? this.title : 'program' };
    const outcomes = [
      ...(kindsOfResult(recording).every((kind) => known.includes(kind)) ? [] : [featureOf(site, 'result')]),
      ...(newWords.length > 0 && subject.wording.hasHandout ? [featureOf(site, 'wording')] : []),
    ];

    // Who accepts an edge sees what it gives.
    return {
      family: this,
      values,
      draws,
      script,
      recording,
      edges: edges.length > 0 ? edges : outcomes,
      corners,
      newWords,
    };
  }

  /** As the examples have it: typed lines, or bytes with no last newline. */
  private stdinOf(lines: string[]): Script['stdin'] {
    const lacksNewline = ({ script: { stdin } }: Example): boolean =>
      stdin instanceof Uint8Array && stdin.at(-1) !== 10;
    return this.base.stdin && (this.examples.every(lacksNewline) ? bytesOf(lines.join('\n')) : lines);
  }

  private answered({ values, draws }: Input, recording: Recording): Answered {
    const resultOf = (run: Recording): Recording => ({ ...run, turns: [{ printed: printedIn(run), sources: [] }] });
    const given = { ...this.scriptFor({ values, draws }), stdin: [] };
    const script = expectedOf(given, resultOf(recording), this.examples, this.dialogue);
    return {
      values,
      recording,
      runWith: (others) => this.run(others.map((other) => ({ values: other, draws }))),
      accepts: (other) => !script || passes(script, resultOf(other), this.subject.background),
    };
  }
}

const drawnIn = (draws: Pool[]): string[] =>
  draws.flatMap(({ items, picks }) => picks.map((index) => items[index] as string));
const keyOf = ({ values, draws }: Input): string => JSON.stringify([values, draws.map(({ picks }) => picks)]);
