/** The part of `grade` that reads each attempt's code for markers. */
import { setImmediate } from 'node:timers/promises';
import { basename } from 'pathe';
import { type Assignment, handSteps } from '../../core/model/assignment.js';
import { type FileEntry, sameBytes } from '../../core/model/file.js';
import type { Submission } from '../../core/model/submission.js';
import { appliesTo, RuleChecker, tryRules } from '../../core/rules/check.js';
import { piecesOf } from '../../core/source/form.js';
import { Source, sourcesOf } from '../../core/source/source.js';
import { usedFiles } from '../../core/source/used.js';
import { Ungradable } from '../../core/submission/errors.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { withProvided } from '../../core/submission/provided.js';
import { decode } from '../../core/support/decode.js';
import { groupBy } from '../../core/support/lists.js';
import { providedOf, starterOf } from '../../host/files/assignment-folders.js';
import { parserFor } from '../../host/syntax/parser.js';
import { digest } from '../../host/system/cache.js';
import { buildId } from '../../host/system/package.js';
import { digestOf } from '../fingerprint.js';
import type { Attempt } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { type Code, codeName } from './code.js';
import { keptLines } from './lines.js';
import type { CodeFile } from './shapes.js';

const mostPlaces = 20;
/** More than a student writes by hand. Each is compared with every other student's. */
const mostPieces = 300;
const isNote = ({ path, data }: FileEntry): boolean =>
  /(\.md|\.txt|^readme)$/i.test(path) && !path.includes('node_modules/') && data.length <= 2 ** 16;
const textOf = ({ data }: FileEntry): string => decode(data).replace(/\r\n?/g, '\n');

export class CodeKeeper {
  private readonly starter: FileEntry[];
  private readonly provided: FileEntry[];
  private readonly rules;
  private readonly fingerprint: string;

  private constructor(private readonly assignment: Assignment) {
    [this.starter, this.provided] = [starterOf(assignment), providedOf(assignment)];
    this.rules = assignment.steps.flatMap(({ id: step, rubric = [] }) =>
      rubric.flatMap(({ id: item, rule }) => (rule ? { step, item, rule } : [])),
    );
    this.fingerprint = digest(
      buildId(),
      JSON.stringify([assignment.programs, this.rules]),
      digestOf(this.starter),
      digestOf(this.provided),
    );
  }

  /** Nothing, for an assignment with no step to mark. */
  static async open(assignment: Assignment): Promise<CodeKeeper | undefined> {
    if (handSteps(assignment).length === 0) return undefined;
    const keeper = new CodeKeeper(assignment);
    await tryRules(
      keeper.rules.map(({ rule }) => rule),
      parserFor,
    );
    return keeper;
  }

  async keep(store: Store, folder: string, attempt: Attempt): Promise<void> {
    const name = codeName(folder, attempt.work);
    if (attempt.refusal || store.read<Code>(name)?.fingerprint === this.fingerprint) return;
    const upload = store.keptUpload(folder, attempt);
    try {
      if (upload)
        store.write(name, await this.codeOf(await prepareSubmission(upload, this.assignment.programs, parserFor)));
    } catch (error) {
      // Work with no program has its reason in its result.
      if (!(error instanceof Ungradable)) throw error;
    }
    // A tree's memory is given back only between tasks.
    await setImmediate();
  }

  private async codeOf(submission: Submission): Promise<Code> {
    const programs = [submission, ...(submission.others ?? [])].map((part) => withProvided(part, this.provided));
    // Offers and suggestions give no score, so code that is too much for the parser is marked without them.
    const read = await Promise.all(programs.map((part) => this.read(new Source(part, this.starter, parserFor)))).catch(
      () => [],
    );
    const pieces = [
      ...new Map(
        read.flatMap((part) => part.pieces).map((piece) => [`${piece.file} ${piece.line} ${piece.form}`, piece]),
      ).values(),
    ];
    const given = new Set(read.flatMap((part) => part.given).map(({ form }) => form));
    const breaches = groupBy(
      read.flatMap((part) => part.breaches),
      ({ by }) => by,
    );
    return {
      fingerprint: this.fingerprint,
      files: this.filesOf(programs),
      pieces: pieces
        .filter(({ form }) => !given.has(form))
        .slice(0, mostPieces)
        .map((piece) => ({ ...piece, form: digest(piece.form).slice(0, 16) })),
      form:
        pieces.length > 0 && read.every(({ isParsed }) => isParsed)
          ? digest(
              pieces
                .map(({ form }) => form)
                .sort()
                .join(),
            )
          : undefined,
      suggestions: [...breaches].map(([{ step, item }, all]) => ({
        step,
        item,
        places: all.flatMap(({ at }) => at ?? []).slice(0, mostPlaces),
      })),
    };
  }

  private async read(source: Source) {
    const { syntax } = source.language;
    const { program, files } = source.submission;
    const isOwn = ({ path }: { path: string }): boolean => !files.some((file) => file.path === path && file.provided);
    const [own, starter] = [(await source.own()).filter(isOwn), await source.starter()];
    const rules = this.rules.filter(({ rule }) => appliesTo(rule, program.language));
    const checker = new RuleChecker(program.language, (await usedFiles(source)).filter(isOwn), starter);
    return {
      isParsed: syntax !== undefined,
      pieces: syntax ? piecesOf(own, syntax) : [],
      given: syntax ? piecesOf(starter, syntax) : [],
      breaches: rules.flatMap((by) => checker.check(by.rule).map(({ at }) => ({ by, at }))),
    };
  }

  /** The main files, the other sources, and then notes such as a README. */
  private filesOf(programs: Submission[]): CodeFile[] {
    const all = programs.flatMap(({ files }) => files);
    const mains = programs.flatMap(({ program, files }) => files.filter(({ path }) => path === program.main));
    const notes = all.filter((file) => isNote(file) && !this.starter.some(({ data }) => sameBytes(data, file.data)));
    const own = [...mains, ...programs.flatMap(sourcesOf), ...notes].filter(({ provided }) => !provided);
    return [...new Map(own.map((file) => [file.path, file])).values()].map((file) => {
      const given =
        this.starter.find(({ path }) => path === file.path) ??
        this.starter.find(({ path }) => basename(path) === basename(file.path));
      const text = textOf(file);
      return { path: file.path, text, starterLines: given ? [...keptLines(textOf(given), text).values()] : [] };
    });
  }
}
