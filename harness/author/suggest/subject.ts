/** One program of an assignment, with its reference open. */
import { backgroundOf, type ProgramBackground } from '../../core/grade/background.js';
import type { Assignment } from '../../core/model/assignment.js';
import { pipedLines, type Script } from '../../core/model/assignment.js';
import { bytesOf, type FileEntry } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Language } from '../../core/model/language.js';
import type { Place } from '../../core/model/location.js';
import type { OpenReference } from '../../core/model/platform.js';
import { isFault, type Recording, type Runner } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import { play } from '../../core/play/play.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { linesIn } from '../../core/spec/chance.js';
import { parserFor } from '../../host/syntax/parser.js';
import { SolutionClues } from './clues.js';
import { slotsOf } from './examples.js';
import { valuesIn, watching } from './expected.js';
import { type Clues, noClues, type Setting } from './shapes/shape.js';
import { Wording } from './wording.js';

const mostToldLines = 300;
const mostTracedLines = 300_000;
const largestPool = 2 ** 20;

export class Subject {
  readonly runner: Runner;
  readonly solution: Submission | undefined;
  readonly language: Language | undefined;
  readonly clues: SolutionClues;
  readonly wording: Wording;
  /** What the reference's jobs get: a count of the lines that run, and a short time limit. A slow reference gets neither. */
  watched: Pick<Job, 'trace' | 'trial'>;
  /** All that the reference prints and gives in the author's own cases. */
  shownText = '';
  hasCalls = false;

  private constructor(
    { runner, solution }: OpenReference,
    readonly background: ProgramBackground,
    readonly files: SourceFile[],
    handout: string | undefined,
  ) {
    this.runner = runner;
    this.solution = solution;
    this.language = background.source?.language;
    this.clues = new SolutionClues(files, this.language);
    this.wording = new Wording(files, handout);
    const { editTrials, abilities = [] } = this.language ?? {};
    this.watched = {
      ...(abilities.includes('trace') && {
        trace: { first: mostToldLines, resume: mostTracedLines, most: mostTracedLines },
      }),
      ...(editTrials && { trial: { cpuMs: Math.max(150, 3 * editTrials.cpuMs) } }),
    };
  }

  static async of(assignment: Assignment, reference: OpenReference, handout: string | undefined): Promise<Subject> {
    const background = backgroundOf(assignment, reference.solution, parserFor);
    return new Subject(reference, background, (await background.source?.own()) ?? [], handout);
  }

  /** A language that compiles its calls runs only those that it was built for. Its processes start quickly, though. */
  get canPack(): boolean {
    return this.language?.abilities.includes('code') ?? false;
  }

  /** Whether a process takes tens of milliseconds to start. */
  get isSlow(): boolean {
    return (this.language?.editTrials?.tries ?? 10) < 10;
  }

  /** Runs a written case, with `others` of its family. Piped input is typed line by line, to show where each is read. */
  async record(script: Script, others: Script[]): Promise<Recording> {
    const stdin =
      script.stdin instanceof Uint8Array ? (script.stdin.length > 0 ? pipedLines(script) : []) : script.stdin;
    this.hasCalls ||= script.call !== undefined;
    const typed = { ...watching(script, others), stdin };
    const recording = await play(typed, this.runner, { mapping: (job) => ({ ...job, ...this.watched }) });
    if (!recording.trace?.cut && !(isFault(recording.ending) && recording.ending.kind === 'limit')) return recording;
    this.watched = {};
    return play(typed, this.runner);
  }

  noteShown(recording: Recording): void {
    this.shownText += ` ${recording.turns.map(({ printed }) => printed).join('')} ${JSON.stringify(valuesIn(recording))}`;
  }

  /** One for each slot of the script. */
  settingsOf(script: Script, family: Script[]): Setting[] {
    const names: string[] = [];
    return slotsOf(script).map(({ callee, which, variable }, index) => {
      const { name: parameter, ...said } = callee ? this.clues.ofArgument(callee, which) : { name: undefined };
      const own = parameter ?? variable ?? (typeof which === 'string' ? which : `argument ${which + 1}`);
      const earlier = names.filter((other) => other === own).length;
      names.push(own);
      const name = earlier > 0 ? `${own} ${earlier + 1}` : own;
      const label = `${callee ? `${callee.split('.').at(-1)}.` : ''}${own.replace(' ', '-')}`;
      return { path: String(index), name, label, clues: { ...noClues, ...said, ...this.materialOf(family) } };
    });
  }

  cluesOfRead(at: Place | undefined, family: Script[]): Clues {
    return { ...this.clues.ofRead(at), ...this.materialOf(family) };
  }

  private materialOf(family: Script[]): Pick<Clues, 'pools' | 'files'> {
    const own = Object.entries(family[0]?.files ?? {}).flatMap(([path, data]): FileEntry[] =>
      data === null ? [] : [{ path, data: typeof data === 'string' ? bytesOf(data) : data }],
    );
    const data = (this.solution?.files ?? []).filter(({ path }) => !this.files.some((file) => file.path === path));
    const files = [...own, ...data];
    const named = family.flatMap((script) => [...Object.keys(script.files), ...Object.keys(script.filesAfter)]);
    return {
      pools: [
        ...family.flatMap(({ draws }) => draws.map(({ items }) => items)),
        ...files.filter((file) => file.data.length <= largestPool).map((file) => linesIn(file.data)),
      ],
      files: [...named, ...files.map(({ path }) => path)],
    };
  }
}
