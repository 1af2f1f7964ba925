/** Runs a program with one edit or another, at the least cost that its language allows. */
import { type SmallEdit, withEdit } from '../../edits/edit.js';
import { bytesOf, type FileEntry } from '../../model/file.js';
import type { EditTrials } from '../../model/language.js';
import type { BuildOrder, OpenProgram } from '../../model/platform.js';
import { createRecording, type Runner } from '../../model/recording.js';
import { lazily } from '../../play/lazy-runner.js';
import type { SourceFile } from '../../source/source-file.js';
import { groupBy } from '../../support/lists.js';

/** A program that is open, and the way to build it again from other files. */
export interface Editable {
  runner: Runner;
  open: OpenProgram;
  order: BuildOrder;
}

export interface Trials {
  runOf(mend: SmallEdit): Runner['run'];
  close(): Promise<void>;
}

type Switch = Exclude<EditTrials['by'], string>;

export function openTrials(
  mends: SmallEdit[],
  files: SourceFile[],
  program: Editable,
  { by, cpuMs }: EditTrials,
): Trials {
  const opened: Runner[] = [];
  const build = (texts: Map<string, string>): Runner => {
    const edited = (file: FileEntry): FileEntry =>
      texts.has(file.path) ? { ...file, data: bytesOf(texts.get(file.path) as string) } : file;
    opened.push(lazily(() => program.open({ ...program.order, files: program.order.files.map(edited) })));
    return opened.at(-1) as Runner;
  };
  const textWith = (mend: SmallEdit): string =>
    withEdit(files.find(({ path }) => path === mend.file)?.text ?? '', mend);
  const alone = (mend: SmallEdit): Runner['run'] => {
    const runner = by === 'file' ? program.runner : build(new Map([[mend.file, textWith(mend)]]));
    const over = by === 'file' && { [mend.file]: bytesOf(textWith(mend)) };
    return (job, player) => runner.run({ ...job, files: { ...job.files, ...over }, trial: { cpuMs } }, player);
  };
  return {
    runOf: typeof by === 'string' ? alone : together(mends, files, by, build, cpuMs),
    close: async () => void (await Promise.all(opened.map((runner) => runner.close()))),
  };
}

/** The body of the outermost function that holds the whole edit. A constructor's may have to begin in a certain way. */
export const bodyAround = (
  { start, before }: SmallEdit,
  { definitions }: SourceFile,
): { start: number; text: string } | undefined =>
  definitions.find(
    ({ kind, node, body }) =>
      kind === 'function' &&
      node.kind !== 'constructor_declaration' &&
      body.start < start &&
      start + before.length < body.start + body.text.length,
  )?.body;

/** One build holds a copy of a function's body for each of its edits, and each job says which copy runs. */
function together(
  mends: SmallEdit[],
  files: SourceFile[],
  choice: Switch,
  build: (texts: Map<string, string>) => Runner,
  cpuMs: number,
): Trials['runOf'] {
  const buildWith = (held: SmallEdit[]) => {
    const made = files.map((file) => withCopies(file, held, choice));
    return { held, made, runner: build(new Map(made.map(({ path, text }) => [path, text]))) };
  };
  const first = buildWith(mends);
  let second: typeof first | undefined;
  return (mend) => async (job, player) => {
    const run = ({ held, runner }: typeof first): ReturnType<Runner['run']> =>
      runner.run({ ...job, trial: { cpuMs, edit: held.indexOf(mend) + 1 } }, player);
    if (!second) {
      const recording = await run(first);
      const { ending } = recording;
      if (ending.kind !== 'build') return recording;
      // An edit that does not compile must not take the others with it.
      const broken = ending.errors.map(
        ({ at }) =>
          first.made.find(({ path }) => path === at?.file)?.copies.findLast(({ line }) => line <= (at?.line ?? 0))
            ?.mend,
      );
      if (!broken.some(Boolean)) return recording;
      second ??= buildWith(mends.filter((other) => !broken.includes(other)));
    }
    return second.held.includes(mend) ? run(second) : createRecording({ kind: 'build', errors: [], output: '' });
  };
}

/** `copies` has the line on which each copy begins. */
function withCopies(
  file: SourceFile,
  mends: SmallEdit[],
  { head, runs }: Switch,
): { path: string; text: string; copies: { line: number; mend: SmallEdit }[] } {
  const own = mends.filter((mend) => mend.file === file.path);
  const bodies = [...groupBy(own, (mend) => bodyAround(mend, file))].sort(
    ([a], [b]) => (a?.start ?? 0) - (b?.start ?? 0),
  );
  const copies: { line: number; mend: SmallEdit }[] = [];
  let [text, line, done] = ['', 1, 0];
  const add = (more: string): void => {
    text += more;
    line += more.split('\n').length - 1;
  };
  if (own.length > 0) add(head);
  for (const [body, inside] of bodies) {
    if (!body) continue;
    add(`${file.text.slice(done, body.start)}{`);
    for (const mend of inside) {
      copies.push({ line: line + 1, mend });
      add(`\nif (${runs(mends.indexOf(mend) + 1)}) ${withEdit(body.text, mend, body.start)} else`);
    }
    add(`\n${body.text}}`);
    done = body.start + body.text.length;
  }
  return { path: file.path, text: text + file.text.slice(done), copies };
}
