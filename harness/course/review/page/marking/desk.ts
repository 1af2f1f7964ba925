/** The marks as the marker has left them: what the server last said, with the changes that are still on their way. */
import { useRef } from 'preact/hooks';
import { editBetween, edited } from '../../marking/edit.js';
import type {
  Edit,
  ItemRequest,
  ItemView,
  MarkingView,
  MarkRequest,
  MarkView,
  RubricView,
  StepView,
  WorkLine,
} from '../../marking/shapes.js';
import { ask, Problem } from '../api.js';
import { type Turn, useTurns } from '../turns.js';
import { useWorks, type Works } from './works.js';

/** An edit that depends on the student's work, which may not have come yet. It gives nothing if there is none to make. */
export type Plan = (step: StepView, mark: MarkView | null) => Edit | undefined;

export interface Change extends Turn {
  step: string;
  /** Absent for a change to the rubric. */
  student?: string;
  item?: ItemView;
  isRemoval?: boolean;
  edit?: Edit | undefined;
  before?: MarkView | null;
  isUndo?: boolean;
  isUndone?: boolean;
  /** Sends it again, after it has failed. */
  again(): void;
}

export interface Desk {
  steps: RubricView[];
  works: Works;
  changes: Change[];
  markOf(student: string, step: string): MarkView | null;
  /** The ids of the student's steps that have no score yet. */
  unmarked(line: WorkLine): string[];
  edit(student: string, step: string, edit: Edit | Plan): void;
  /** `old` is the item as the marker found it. */
  saveItem(step: string, item: ItemView, old: Partial<ItemView>): void;
  removeItem(step: string, item: ItemView): void;
  /** Takes back this page's last change to a mark, and gives it. */
  undo(): Change | undefined;
  forget(change: Change): void;
}

const isOnItsWay = ({ pending, problem }: Change): boolean => pending > 0 && !problem;

function withChange(items: ItemView[], { item, isRemoval }: Change): ItemView[] {
  if (!item || isRemoval) return items.filter(({ id }) => id !== item?.id);
  const index = items.findIndex(({ id }) => id === item.id);
  return index < 0 ? [...items, item] : items.with(index, item);
}

export function useDesk(view: MarkingView, reload: () => Promise<void>): Desk {
  const works = useWorks();
  const { all, inTurn, forget } = useTurns<Change>(({ student }) =>
    Promise.all([reload(), student !== undefined && works.fetch(student)]),
  );
  // A plan is carried out later than the drawing in which it was made.
  const latest = useRef({ view, all });
  latest.current = { view, all };
  const indexOf = (step: string): number => latest.current.view.steps.findIndex(({ id }) => id === step);
  const lines = new Map(view.works.map((line) => [line.id, line]));
  const unsaved = all.filter(isOnItsWay);

  const withEdits = (mark: MarkView | null, student: string, step: string, changes: Change[]): MarkView | null =>
    changes
      .flatMap((change) => (change.student === student && change.step === step && change.edit) || [])
      .reduce((last, edit) => edited(last, edit, view.marker), mark);

  function markOf(student: string, step: string): MarkView | null {
    const listed = lines.get(student)?.steps[indexOf(step)]?.mark;
    const comments = works.get(student).view?.steps[indexOf(step)]?.mark?.comments;
    return withEdits(listed ? { ...listed, comments } : null, student, step, unsaved);
  }

  function send(about: Omit<Change, 'pending' | 'again'>, work: (change: Change) => Promise<unknown>): void {
    const again = (): void => {
      forget(change);
      send(about, work);
    };
    const change: Change = { ...about, pending: 0, again };
    inTurn(change, async () => void (await work(change)));
  }

  function edit(student: string, step: string, wanted: Edit | Plan, isUndo = false): void {
    const shown = works.get(student).view;
    const details = shown?.steps[indexOf(step)];
    const before = markOf(student, step);
    const plan = typeof wanted === 'function' ? wanted : () => wanted;
    const known = typeof wanted === 'function' ? details && plan(details, before) : wanted;
    // The marks just made may lead to an offer that is not shown yet, so a plan then waits for its turn.
    const isFinal = typeof wanted !== 'function' || (shown?.revision === view.revision && unsaved.length === 0);
    if (isFinal && !known) return;
    const seen = [
      lines.get(student)?.steps[indexOf(step)]?.mark,
      ...((known?.settles && details?.rivals) || []),
    ].flatMap((mark) => mark?.id ?? []);
    send({ student, step, before, isUndo, edit: known }, async (change) => {
      if (!isFinal || !works.get(student).view) await works.fetch(student);
      const { view: work, problem } = works.get(student);
      const come = work?.steps[indexOf(step)];
      if (!work || !come) throw new Problem(problem);
      if (!isFinal || !details) {
        const earlier = latest.current.all.slice(0, latest.current.all.indexOf(change)).filter(isOnItsWay);
        change.before = withEdits(come.mark, student, step, earlier);
        change.edit = plan(come, change.before);
      }
      if (!change.edit) return;
      const body: MarkRequest = { student, step, work: (shown ?? work).work, seen, edit: change.edit };
      await ask('mark', { body });
    });
  }

  return {
    works,
    changes: all,
    forget,
    markOf,
    unmarked: (line) =>
      view.steps.flatMap(({ id }, index) => (markOf(line.id, id) && !line.steps[index]?.isDisputed ? [] : id)),
    edit,
    steps: view.steps.map((step) => ({
      ...step,
      items: unsaved.filter((change) => change.step === step.id).reduce(withChange, step.items),
    })),
    saveItem(step, item, old) {
      const changed = <T>(now: T, was: T): T | undefined => (now === was && !old.dispute ? undefined : now);
      const [text, points] = [changed(item.text, old.text), changed(item.points, old.points)];
      const body: ItemRequest = { step, item: { id: item.id, text, points } };
      if (text !== undefined || points !== undefined) send({ step, item }, () => ask('item', { body }));
    },
    removeItem(step, item) {
      const body: ItemRequest = { step, item: { id: item.id } };
      send({ step, item, isRemoval: true }, () => ask('item-removal', { body }));
    },
    undo() {
      const last = all.findLast(
        ({ student, problem, isUndo, isUndone, edit: made, pending }) =>
          student && !problem && !isUndo && !isUndone && (made || pending > 0),
      );
      if (!last?.student) return undefined;
      last.isUndone = true;
      edit(last.student, last.step, (_, mark) => editBetween(mark, last.before ?? null), true);
      return last;
    },
  };
}
