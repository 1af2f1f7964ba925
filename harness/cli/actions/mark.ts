import { renderJson } from '../../core/report/index.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf, oneLine, plural } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { Refusal } from '../../course/decisions/resolve.js';
import { newsLines } from '../../course/grading/summary.js';
import { markWords, progressLines, shareLines, workLines } from '../../course/marking/describe.js';
import { Marking, type Target } from '../../course/marking/marking.js';
import type { Comment, Line } from '../../course/marking/shapes.js';

export interface Flags {
  step?: string;
  as?: string;
  item?: string[];
  comment?: string[];
  at?: string[];
  add?: true;
  remove?: true;
  keep?: string;
  show?: true;
  text?: string;
  points?: string;
  share?: string;
  hideNames?: true;
  sheets?: boolean;
  format?: 'text' | 'json';
}

const print = (lines: string[]): void => void process.stdout.write(lines.map((line) => `${oneLine(line)}\n`).join(''));

/** Each thing that the command does, with the flags that it takes. */
const tasks = {
  mark: ['item', 'comment', 'at', 'add'],
  remove: ['remove'],
  keep: ['keep'],
  show: ['show', 'format'],
  item: ['item', 'text', 'points'],
  removeItem: ['item', 'remove'],
  share: ['share', 'hideNames'],
  progress: ['format'],
} satisfies Record<string, (keyof Flags)[]>;

function taskOf(
  student: string | undefined,
  { step: _step, as: _as, sheets: _sheets, ...flags }: Flags,
): keyof typeof tasks {
  const given = Object.keys(flags);
  const choices =
    student === undefined
      ? (['progress', 'item', 'removeItem', 'share'] as const)
      : (['mark', 'remove', 'keep', 'show'] as const);
  const task = choices.find((name) => given.every((flag) => (tasks[name] as string[]).includes(flag)));
  if (task) return task;
  const typed = listOf(given.map((flag) => `--${flag.replace('N', '-n')}`));
  const way = student === undefined ? "with no student's id" : 'for one student';
  throw new UsageError(
    `${typed} cannot be given ${given.length > 1 ? 'together ' : ''}${way}. See: stepgrade mark --help`,
  );
}

export async function runMark(folder: string, student: string | undefined, flags: Flags): Promise<void> {
  const task = taskOf(student, flags);
  const graded = await GradedClass.open(folder);
  const marking = new Marking(graded);
  const isJson = flags.format === 'json';
  try {
    marking.rubric(flags.step ?? marking.rubrics()[0]?.id);
    if (task === 'show') {
      const { id, steps } = marking.work(student as string);
      return void (isJson
        ? process.stdout.write(renderJson({ id, steps }))
        : print(workLines(id, steps, marking.rubrics())));
    }
    if (task === 'progress' && isJson) {
      const [rubrics, students, unequal] = [marking.rubrics(), marking.students(), marking.unequal()];
      process.stdout.write(renderJson({ format: 1, ...marking.progress(), rubrics, students, unequal }));
    } else if (task === 'progress') print(progressLines(marking));
    else if (task === 'share') print(share(marking, flags));
    else if (task === 'item') print(saveItem(marking, flags));
    else if (task === 'removeItem') print(removeItem(marking, flags));
    else
      print(
        change(
          marking,
          task,
          { by: markerIn(flags), student: student as string, step: marking.rubric(flags.step).id },
          flags,
        ),
      );
  } catch (error) {
    throw error instanceof Refusal ? error.asFlag() : error;
  }
  if (flags.sheets === false) return;
  // Other markers' files may have been copied in since the sheets were written.
  const { published } = await graded.republish();
  if (!isJson)
    print(published ? newsLines(published) : ['The sheets will follow once "stepgrade grade" has finished.']);
}

function markerIn({ as }: Flags): string {
  if (as === undefined) throw new UsageError('Say who marks, with --as NAME.');
  return as;
}

function share(marking: Marking, { as = 'instructor', share: names, hideNames }: Flags): string[] {
  if (names === undefined) throw new UsageError('--hide-names needs --share, with the markers or with none.');
  marking.share({ by: as, markers: names === 'none' ? [] : names.split(','), hideNames: hideNames ?? false });
  return shareLines(marking);
}

function saveItem(marking: Marking, flags: Flags): string[] {
  const { item: [id, ...others] = [], text, points } = flags;
  if ((text ?? points) === undefined)
    throw new UsageError("Give the student's id to mark them, or --text or --points to change the item.");
  if (others.length > 0) throw new UsageError('Change one --item at a time.');
  const step = marking.rubric(flags.step).id;
  const item = marking.saveItem({
    by: markerIn(flags),
    step,
    id,
    text,
    points: points === undefined ? undefined : Number(points.trim() || Number.NaN),
  });
  const gives = item.points > 0 ? ` It gives points back; one that takes them off has -${item.points}.` : '';
  return [`Saved item ${item.id} of step ${step}: ${item.text} (${item.points}).${gives}`];
}

function removeItem(marking: Marking, flags: Flags): string[] {
  const [item, ...others] = flags.item ?? [];
  if (item === undefined || others.length > 0)
    throw new UsageError("Give the student's id to take back their mark, or one --item to remove it for everyone.");
  const step = marking.rubric(flags.step).id;
  const { id, students } = marking.removeItem({ by: markerIn(flags), step, id: item });
  return [`Removed item ${id} of step ${step}. ${plural(students.length, 'student')} had it.`];
}

function lineIn(text: string): Line {
  const [, file, line] = /^(.+):(\d+)$/s.exec(text) ?? [];
  if (!file || Number(line) < 1) throw new Refusal('Give a file and a line, such as main.py:12.', 'at');
  return { file: file.replaceAll('\\', '/'), line: Number(line) };
}

/** An only item is put at each line that is given. */
function commentsIn({ comment: texts = [], at: lines = [], item: items = [] }: Flags): Comment[] {
  const item = items.length === 1 ? items[0] : undefined;
  if (lines.length > texts.length && !item)
    throw new Refusal('Each line needs a --comment, or the one --item that is there.', 'at');
  return Array.from({ length: Math.max(texts.length, lines.length) }, (_, index) => {
    const [text = '', at] = [texts[index], lines[index]];
    return at === undefined ? { text } : { text, at: lineIn(at), item };
  });
}

function change(marking: Marking, task: 'mark' | 'remove' | 'keep', target: Target, flags: Flags): string[] {
  const { id, steps } = marking.work(target.student);
  const { marks = [], points = 0 } = steps.find((step) => step.id === target.step) ?? {};
  const [by, what] = [marking.marker(target.by), `step ${target.step} of ${id}`];
  if (task === 'keep') {
    marking.keep(target, flags.keep as string);
    return [`Kept one mark for ${what}.`];
  }
  if (task === 'remove') {
    if (!marking.remove(target)) throw new UsageError(`${by} has no mark for ${what}.`);
    return [`Took back ${by}'s mark for ${what}.`];
  }
  const own = marks.filter((mark) => mark.by === by);
  const { markers = [] } = marking.shares() ?? {};
  const isNew = markers.length > 0 && !marking.progress().markers.some(({ name }) => name === by);
  const kept = flags.add ? own : [];
  const saved = marking.save({
    ...target,
    items: [...kept.flatMap(({ items }) => items), ...(flags.item ?? [])],
    comments: [...kept.flatMap(({ comments }) => comments), ...commentsIn(flags)],
  });
  return [
    `Saved ${what}, by ${by}: ${markWords(saved, points)}.`,
    ...(isNew ? [`${by} is a new marker. The class is shared among ${listOf(markers)}.`] : []),
    ...(flags.add ? [] : own).map(
      (mark) => `It replaces your earlier mark, which --add would have kept: ${markWords(mark, points)}.`,
    ),
    ...marks
      .filter((mark) => mark.by !== by)
      .map((mark) => `${mark.by} has marked it too: ${markWords(mark, points)}.`),
  ];
}
